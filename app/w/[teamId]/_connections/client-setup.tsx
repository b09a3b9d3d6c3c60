"use client";

import { Tabs } from "radix-ui";
import { CodeBlock } from "@/app/_ui/code";
import { TAB, TAB_LIST } from "@/app/_ui/tabs";

const json = (value: object) => JSON.stringify(value, null, 2);

function clientsFor(url: string, token?: string) {
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  return [
    {
      name: "Claude Code",
      where: token ? "Run this in a terminal" : "Run this in a terminal, then /mcp in Claude Code to sign in",
      lines: `claude mcp add --transport http greenroom ${url}${headers ? ` --header "Authorization: ${headers.Authorization}"` : ""}`,
    },
    {
      name: "Codex",
      where: "Run this in a terminal",
      lines: token
        ? `export GREENROOM_TOKEN=${token}\ncodex mcp add greenroom --url ${url} --bearer-token-env-var GREENROOM_TOKEN`
        : `codex mcp add greenroom --url ${url}\ncodex mcp login greenroom`,
    },
    {
      name: "Cursor",
      where: "Add this to ~/.cursor/mcp.json",
      lines: json({ mcpServers: { greenroom: { url, headers } } }),
    },
    {
      name: "VS Code",
      where: "Run “MCP: Open User Configuration” and add this",
      lines: json({ servers: { greenroom: { type: "http", url, headers } } }),
    },
  ];
}

/** The lines to paste into each client. With no token, the client sends the person here to sign in. */
export function ClientSetup({ mcpUrl, token }: { mcpUrl: string; token?: string }) {
  const clients = clientsFor(mcpUrl, token);
  return (
    <Tabs.Root defaultValue="0" className="space-y-3">
      <Tabs.List aria-label="Client" className={TAB_LIST}>
        {clients.map(({ name }, index) => (
          <Tabs.Trigger key={name} value={`${index}`} className={TAB}>
            {name}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {clients.map(({ name, where, lines }, index) => (
        <Tabs.Content key={name} value={`${index}`} tabIndex={-1} className="mb-0">
          <CodeBlock label={where} text={lines} />
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
