// The weekly summary for each medium. Names, messages and decisions are users' text, and stay text in both.
import { escapeUTF8 } from "entities/escape";
import { escapeForSlack } from "@/lib/steps/integration/slack";

export interface Summary {
  subject: string;
  sections: { heading: string; lines: string[] }[];
  link: string;
}

const LINK_TEXT = "Open the trends";

const paragraphsOf = ({ sections }: Summary) =>
  sections.map(({ heading, lines }) => [heading, ...lines.map((line) => `• ${line}`)].join("\n"));

export function asEmail(summary: Summary) {
  const { subject, sections, link } = summary;
  const marked = sections.map(
    ({ heading, lines }) =>
      `<h3>${escapeUTF8(heading)}</h3><ul>${lines.map((line) => `<li>${escapeUTF8(line)}</li>`).join("")}</ul>`,
  );
  return {
    subject,
    text: [...paragraphsOf(summary), `${LINK_TEXT}:\n${link}`].join("\n\n"),
    html: `<div style="font-family:system-ui,sans-serif">${marked.join("")}<p><a href="${escapeUTF8(link)}">${LINK_TEXT}</a></p></div>`,
  };
}

export const asSlack = (summary: Summary) => ({
  text: `${escapeForSlack([summary.subject, ...paragraphsOf(summary)].join("\n\n"))}\n\n<${summary.link}|${LINK_TEXT}>`,
  // Slack has no escape for * and _, so its formatting is off.
  mrkdwn: false,
});
