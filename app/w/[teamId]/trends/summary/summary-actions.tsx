"use client";

import { Send } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import type { Settings } from "./summary-form";

export function SummaryActions({ settings: { email, slack } }: { settings: Settings }) {
  const places = [email && `by email to ${email.to.join(", ")}`, slack && `to ${slack.channel} in Slack`];
  return (
    <>
      <Confirm
        name="stop_weekly_summary"
        input={{}}
        trigger={<Button>Turn off</Button>}
        title="Turn off the weekly summary?"
        description="No more will be sent, and its recipients will be forgotten."
        confirm="Turn off"
        success="The weekly summary is off"
        danger
      />
      <Confirm
        name="send_weekly_summary"
        input={{}}
        trigger={
          <Button>
            <Send />
            Send now
          </Button>
        }
        title="Send the summary now?"
        description={`This really sends it ${places.filter(Boolean).join(", and ")}. The next one still goes out at its time.`}
        confirm="Send"
      />
    </>
  );
}
