"""ResNet-18 and GPT-2 small with random weights, as functions of their input and those weights."""

import math
from collections.abc import Callable, Iterator

import torch
from torch import Tensor
from torch.nn import functional

# Gives the next weight, whose shape and standard deviation are asked for.
Weights = Callable[..., Tensor]
Model = Callable[[Tensor, Weights], Tensor]


def convolve(x: Tensor, weights: Weights, channels: int, size: int, stride: int = 1) -> Tensor:
    """With its batch normalisation."""
    kernel = weights(channels, x.shape[1], size, size, deviation=math.sqrt(1 / (x.shape[1] * size * size)))
    x = functional.conv2d(x, kernel, stride=stride, padding=size // 2)
    mean, variance, gain, bias = (weights(channels, deviation=0.1) for _ in range(4))
    return functional.batch_norm(x, mean, 1 + variance, 1 + gain, bias)


def dense(x: Tensor, weights: Weights, width: int) -> Tensor:
    return functional.linear(x, weights(width, x.shape[-1], deviation=0.02), weights(width, deviation=0.02))


def resnet18(x: Tensor, weights: Weights) -> Tensor:
    x = functional.max_pool2d(convolve(x, weights, 64, 7, stride=2).relu(), 3, 2, 1)
    for channels in (64, 64, 128, 128, 256, 256, 512, 512):
        stride = channels // x.shape[1]
        branch = convolve(convolve(x, weights, channels, 3, stride).relu(), weights, channels, 3)
        x = (branch + (x if stride == 1 else convolve(x, weights, channels, 1, stride))).relu()
    return dense(x.mean((2, 3)), weights, 1000)


def normalise(x: Tensor, weights: Weights) -> Tensor:
    width = x.shape[-1]
    return functional.layer_norm(x, [width], 1 + weights(width, deviation=0.1), weights(width, deviation=0.1))


def attend(x: Tensor, weights: Weights, heads: int) -> Tensor:
    length, width = x.shape
    query, key, value = (dense(x, weights, width).reshape(length, heads, -1).transpose(0, 1) for _ in range(3))
    is_ahead = torch.arange(length) > torch.arange(length)[:, None]
    scores = (query @ key.transpose(1, 2) / math.sqrt(width / heads)).masked_fill(is_ahead, -math.inf)
    return dense((scores.softmax(-1) @ value).transpose(0, 1).reshape(length, width), weights, width)


def gpt2(tokens: Tensor, weights: Weights) -> Tensor:
    vocabulary = weights(50257, 768, deviation=0.02)
    x = functional.embedding(tokens, vocabulary) + weights(len(tokens), 768, deviation=0.02)
    for _ in range(12):
        x = x + attend(normalise(x, weights), weights, heads=12)
        x = x + dense(functional.gelu(dense(normalise(x, weights), weights, 4 * 768)), weights, 768)
    return functional.linear(normalise(x, weights), vocabulary)


class Module(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model

    def forward(self, x: Tensor, *weights: Tensor) -> Tensor:
        remaining = iter(weights)
        return self.model(x, lambda *shape, deviation: next(remaining))


def draw_weights(model: Model, x: Tensor) -> list[Tensor]:
    drawn: list[Tensor] = []

    def draw(*shape: int, deviation: float) -> Tensor:
        drawn.append(deviation * torch.randn(shape))
        return drawn[-1]

    model(x, draw)
    return drawn


def models() -> Iterator[tuple[str, Module, list[Tensor], int]]:
    """The name, the module, its arguments, and the elements of its largest activation."""
    torch.manual_seed(0)
    image, tokens = torch.randn(1, 3, 224, 224), torch.randint(50257, (64,))
    yield "ResNet-18", Module(resnet18), [image, *draw_weights(resnet18, image)], 64 * 112 * 112
    yield "GPT-2", Module(gpt2), [tokens, *draw_weights(gpt2, tokens)], 64 * 50257
