import { Bot, Box, Braces, CalendarClock, CircleX, Code, Database, Funnel, Globe, Hourglass, List, type LucideIcon, Mail, MessageSquare, Plug, Repeat, Reply, Sigma, Sparkles, Split, Table2, UserCheck, Webhook, Workflow, Zap } from "lucide-react";

/** By the start of a key. The first that fits is taken, so a new kind of step gets its family's. */
const ICONS = Object.entries({
  "http/new-requests": Webhook,
  "trigger/schedule": CalendarClock,
  "trigger/chat": MessageSquare,
  trigger: Zap,
  errorTrigger: Zap,
  "data/list": List,
  "data/aggregate": Sigma,
  data: Braces,
  code: Code,
  "flow/filter": Funnel,
  "flow/repeater": Repeat,
  "flow/wait": Hourglass,
  "flow/subflow": Workflow,
  "flow/fail": CircleX,
  flow: Split,
  "http/respond": Reply,
  http: Globe,
  human: UserCheck,
  store: Table2,
  "ai/agent": Bot,
  ai: Sparkles,
  "integration/slack": MessageSquare,
  "integration/email": Mail,
  "integration/postgres": Database,
  integration: Plug,
  mcp: Plug,
});

export const iconOf = (key: string): LucideIcon => ICONS.find(([start]) => key.startsWith(start))?.[1] ?? Box;
