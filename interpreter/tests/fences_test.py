"""What fences, releases and waits order in PTX, within a block and between blocks."""

import re

import pytest

from interpreter.tests.launch_ptx import launch_kernel

OK, RACE = "ok", "race"


@pytest.fixture
def judge(tmp_path):
    def run(body, blocks=1, threads=96):
        """`N:` before an instruction leaves it to thread N."""
        guarded = re.sub(r"(?<![\w.])(\d+): ", r"setp.eq.u32 only, thread, \1; @only ", body)
        report, _ = launch_kernel(tmp_path, ".reg .pred only;" + guarded, threads=threads, flags=[f"--grid={blocks}"])
        return report.get("kind") or report["verdict"]

    return run


PROXY_FENCES = {
    "fence.proxy.async; bar.sync 0;": OK,
    "bar.sync 0; 63: fence.proxy.async.shared::cta;": OK,
    "bar.sync 0;": RACE,
    "fence.proxy.async.global; bar.sync 0;": RACE,
    "63: fence.proxy.async; bar.sync 0;": RACE,
}
BULK_STORE = "63: cp.async.bulk.global.shared::cta.bulk_group [y], [tile], 256; cp.async.bulk.commit_group;"


@pytest.mark.parametrize("fence", PROXY_FENCES)
def test_a_proxy_fence_covers_the_stores_that_it_follows(judge, fence):
    assert judge(f"st.shared.b32 [at], thread; {fence} {BULK_STORE} cp.async.bulk.wait_group 0;") == PROXY_FENCES[fence]


@pytest.mark.parametrize(("wait", "verdict"), [("wait_group 0", OK), ("wait_group.read 0", OK), ("wait_group 1", RACE)])
def test_a_block_outlives_the_copies_from_its_shared_memory(judge, wait, verdict):
    wait = f"cp.async.bulk.{wait};"
    assert judge(f"st.shared.b32 [at], thread; fence.proxy.async; bar.sync 0; {BULK_STORE} {wait}") == verdict


def spin(thread, ordering="relaxed.gpu"):
    return f"""setp.ne.u32 p, thread, {thread}; @p bra seen;
        poll: ld.{ordering}.global.b32 r0, [y]; setp.eq.u32 q, r0, 0; @q bra poll; seen:"""


def expand(steps):
    steps = steps.replace("STORE", "st.global.b32 [y+16], 7").replace("FLAG", "st.relaxed.gpu.global.b32 [y], 1")
    steps = steps.replace("RELEASE", "st.release.gpu.global.b32 [y], 1")
    return steps.replace("LOAD", "ld.global.b32 r2, [y+16]; @only st.global.b32 [y+8], r2")


def between_blocks(writer, reader):
    return f"mov.u32 r1, %ctaid.x; setp.ne.u32 p, r1, 0; @p bra reader; {expand(writer)} ret; reader: {expand(reader)}"


BULK = """st.shared.b32 [at], thread; fence.proxy.async; bar.sync 0;
    0: cp.async.bulk.global.shared::cta.bulk_group [y+16], [tile], 16; cp.async.bulk.commit_group;"""
WRITERS = {
    "0: STORE; membar.gl; 0: FLAG;": OK,
    "40: STORE; membar.gl; bar.sync 0; 0: FLAG;": OK,
    "40: STORE; 40: membar.gl; bar.sync 0; 0: FLAG;": OK,
    "40: STORE; bar.sync 0; 0: fence.release.gpu; 0: FLAG;": OK,
    "40: STORE; 40: RELEASE;": OK,
    "40: STORE; bar.sync 1, 96; 70: RELEASE;": OK,
    "5: STORE; bar.warp.sync -1; 0: RELEASE;": OK,
    BULK + "cp.async.bulk.wait_group 0; 0: RELEASE;": OK,
    "0: STORE; 0: FLAG;": RACE,
    "membar.gl; 0: STORE; 0: FLAG;": RACE,
    "membar.gl; 40: STORE; bar.sync 0; 0: FLAG;": RACE,
    "5: STORE; membar.gl; 0: FLAG;": RACE,
    "0: STORE; membar.cta; 0: FLAG;": RACE,
    "0: STORE; fence.acquire.gpu; 0: FLAG;": RACE,
    "40: STORE; 70: membar.gl; bar.sync 0; 0: FLAG;": RACE,
    "40: STORE; 70: RELEASE;": RACE,
    "40: STORE; bar.warp.sync -1; 70: RELEASE;": RACE,
    BULK + "cp.async.bulk.wait_group.read 0; 0: RELEASE;": RACE,
}


@pytest.mark.parametrize("writer", WRITERS)
def test_what_a_block_releases(judge, writer):
    assert judge(between_blocks(writer, spin(0) + "fence.acq_rel.gpu; 0: LOAD;"), blocks=2) == WRITERS[writer]


READERS = {
    spin(0) + "0: membar.gl; 0: LOAD;": OK,
    spin(0) + "0: membar.gl; bar.sync 0; 40: LOAD;": OK,
    spin(0) + "bar.sync 0; 40: membar.gl; 40: LOAD;": OK,
    spin(0) + "bar.sync 1, 96; 40: membar.gl; 40: LOAD;": OK,
    spin(0, "acquire.gpu") + "bar.sync 1, 96; 40: LOAD;": OK,
    spin(0) + "0: LOAD;": RACE,
    "membar.gl;" + spin(0) + "bar.sync 0; 0: LOAD;": RACE,
    spin(0) + "membar.cta; 0: LOAD;": RACE,
    spin(0) + "fence.release.gpu; 0: LOAD;": RACE,
    spin(0) + "membar.gl; 40: LOAD;": RACE,
    spin(0) + "bar.sync 0; 70: membar.gl; 40: LOAD;": RACE,
    spin(0, "acquire.gpu") + "bar.warp.sync -1; 40: LOAD;": RACE,
    spin(0, "acquire.cta") + "0: LOAD;": RACE,
}


@pytest.mark.parametrize("reader", READERS, ids=range(len(READERS)))
def test_what_a_block_acquires(judge, reader):
    assert judge(between_blocks("0: STORE; membar.gl; 0: FLAG;", reader), blocks=2) == READERS[reader]


WITHIN = {
    ("0: STORE; membar.cta; 0: FLAG;", "membar.cta;"): OK,
    ("0: STORE; 0: RELEASE;", "membar.cta;"): OK,
    ("5: STORE; bar.warp.sync -1; 0: membar.cta; 0: FLAG;", "membar.cta;"): OK,
    ("0: STORE; membar.cta; 0: FLAG;", ""): RACE,
    ("membar.cta; 0: STORE; 0: FLAG;", "membar.cta;"): RACE,
    ("5: STORE; membar.cta; 0: FLAG;", "membar.cta;"): RACE,
    ("5: STORE; 0: RELEASE; bar.warp.sync -1;", "membar.cta;"): RACE,
}


@pytest.mark.parametrize(("writer", "fence"), WITHIN)
def test_a_flag_within_a_block(judge, writer, fence):
    assert judge(expand(f"{writer} {spin(40)} {fence} 40: LOAD;")) == WITHIN[writer, fence]


@pytest.mark.parametrize("fence", ["membar.gl;", ""])
def test_the_block_with_the_last_ticket_resets_the_counter(judge, fence):
    body = f"""setp.ne.u32 p, thread, 0; @p ret;
        mov.u32 r1, %ctaid.x; mad.wide.u32 w0, r1, 4, y; st.global.b32 [w0+4], r1;
        membar.gl; atom.global.inc.u32 r0, [y], 9; setp.ne.u32 p, r0, 2; @p ret;
        {fence} ld.global.b32 r2, [y+4]; st.global.b32 [y+16], r2; st.global.b32 [y], 0;"""
    assert judge(body, blocks=3) == (OK if fence else RACE)


@pytest.mark.parametrize(("steps", "verdict"), [("ADD membar.gl;", OK), ("membar.gl; ADD", RACE)])
def test_a_sum_of_atomics_is_handed_over_by_a_fence(judge, steps, verdict):
    body = f"""setp.ne.u32 p, thread, 0; @p ret; {steps.replace("ADD", "atom.global.add.u32 r3, [y+4], 5;")}
        atom.global.inc.u32 r0, [y], 9; setp.ne.u32 p, r0, 2; @p ret;
        membar.gl; ld.global.b32 r2, [y+4]; st.global.b32 [y+16], r2;"""
    assert judge(body, blocks=3) == verdict


def test_the_thread_with_the_last_ticket_resets_the_counter(judge):
    body = """membar.cta; atom.global.inc.u32 r0, [y], 999; setp.ne.u32 p, r0, 95; @p ret;
        membar.cta; st.global.b32 [y], 0;"""
    assert judge(body) == OK


PRODUCT = "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {r4, r5, r6, r7}, w0, w0, 1, 1, 1, 0, 0;"
END = "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
GROUPS = {
    "FENCE PRODUCT PRODUCT END": OK,
    "FENCE PRODUCT END PRODUCT END": OK,
    "FENCE PRODUCT END SCALE FENCE PRODUCT END": OK,
    "FENCE PRODUCT END FENCE SCALE PRODUCT END": OK,
    "PRODUCT END": RACE,
    "FENCE PRODUCT END SCALE PRODUCT END": RACE,
}


@pytest.mark.parametrize("steps", GROUPS)
def test_a_product_needs_a_fence_after_its_registers_change(judge, steps):
    words = {"FENCE": "wgmma.fence.sync.aligned;", "SCALE": "add.f32 r4, r4, r5;", "PRODUCT": PRODUCT, "END": END}
    body = """st.shared.b32 [at], 0; fence.proxy.async; bar.sync 0; mov.u64 w0, tile; shr.u64 w0, w0, 4;
        mov.b32 r4, 0; mov.b32 r5, 0; mov.b32 r6, 0; mov.b32 r7, 0;"""
    body += "".join(words[step] for step in steps.split()) + "st.global.b32 [own_y], r4;"
    assert judge(body, threads=128) == GROUPS[steps]


MAP_FIELDS = """global_address.shared::cta.b1024.b64 [tile], y; global_dim.shared::cta.b1024.b32 [tile], 0, 16;
    box_dim.shared::cta.b1024.b32 [tile], 0, 16; element_stride.shared::cta.b1024.b32 [tile], 0, 1"""
ACQUIRE_MAP = "fence.proxy.tensormap::generic.acquire.gpu [x], 128;"
MAP_FENCES = {
    f"0: {ACQUIRE_MAP} bar.sync 0;": OK,
    f"bar.sync 0; 40: {ACQUIRE_MAP}": OK,
    "bar.sync 0;": RACE,
    f"bar.sync 0; 0: {ACQUIRE_MAP}": RACE,
    f"0: {ACQUIRE_MAP.replace('[x]', '[x+128]')} bar.sync 0;": RACE,
}


@pytest.mark.parametrize("fence", MAP_FENCES)
def test_a_tensor_map_is_acquired_before_it_is_used(judge, fence):
    fields = "".join(f"0: tensormap.replace.tile.{field.strip()};" for field in MAP_FIELDS.split(";"))
    body = f"""st.shared.b32 [at], 0; fence.proxy.async; bar.sync 0; {fields} setp.lt.u32 p, thread, 32;
        @p tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [x], [tile], 128;
        {fence} 40: cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [x, {{0}}], [tile+128];
        cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;"""
    assert judge(body) == MAP_FENCES[fence]
