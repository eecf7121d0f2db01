// The result of a campaign, as text and as JSON.
#pragma once

#include "checker/fuzz/campaign.h"

// Unchecked unless a changed program was compared. A crash, a hang or invalid output is undefined.
TcVerdict tc_campaign_verdict(const TcCampaign *campaign);
// `flags` name the subject, for the commands that are shown: " --passes cse".
void tc_campaign_print(TcText *out, const TcCampaign *campaign, const char *flags);
json_t *tc_campaign_json(const TcCampaign *campaign, const char *flags);
