import {
  Cable,
  ChartLine,
  ClipboardList,
  Database,
  FlaskConical,
  Inbox,
  KeyRound,
  LayoutDashboard,
  type LucideIcon,
  Play,
  Plug,
  ScrollText,
  Settings,
  Sparkles,
  UserRound,
  Users,
  Workflow,
} from "lucide-react";
import type { ReactNode } from "react";
import { may, type Permission } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { pagesOf } from "@/lib/links";

type Pages = ReturnType<typeof pagesOf>;

/** `main` is the sidebar; the other two are the tabs of Team settings and Your account. */
export type Area = "main" | "settings" | "account";

interface Line {
  area: Area;
  label: string;
  page: { [Name in keyof Pages]: Pages[Name] extends string ? Name : never }[keyof Pages];
  icon: LucideIcon;
  needs: Permission;
}

/** Every page. A line here puts it in the sidebar or its tabs, and in the command palette. Each page guards itself. */
const NAVIGATION: Line[] = [
  { area: "main", label: "Overview", page: "overview", icon: LayoutDashboard, needs: "read" },
  { area: "main", label: "Workflows", page: "workflows", icon: Workflow, needs: "read" },
  { area: "main", label: "Forms", page: "forms", icon: ClipboardList, needs: "read" },
  { area: "main", label: "Runs", page: "runs", icon: Play, needs: "read" },
  { area: "main", label: "Tests", page: "testCases", icon: FlaskConical, needs: "read" },
  { area: "main", label: "Trends", page: "trends", icon: ChartLine, needs: "read" },
  { area: "main", label: "Activity", page: "activity", icon: ScrollText, needs: "administer" },
  { area: "main", label: "Inbox", page: "inbox", icon: Inbox, needs: "answer" },
  { area: "settings", label: "General", page: "generalSettings", icon: Settings, needs: "read" },
  { area: "settings", label: "Members", page: "members", icon: Users, needs: "administer" },
  { area: "settings", label: "MCP", page: "mcpSettings", icon: Cable, needs: "administer" },
  { area: "settings", label: "Secrets", page: "secrets", icon: KeyRound, needs: "administer" },
  { area: "settings", label: "Data Stores", page: "dataStores", icon: Database, needs: "administer" },
  { area: "settings", label: "Integrations", page: "integrations", icon: Plug, needs: "administer" },
  { area: "settings", label: "Models", page: "models", icon: Sparkles, needs: "administer" },
  { area: "account", label: "Profile", page: "account", icon: UserRound, needs: "read" },
  { area: "account", label: "MCP", page: "accountMcp", icon: Cable, needs: "disconnect" },
];

export interface Place {
  area: Area;
  label: string;
  href: string;
  icon: ReactNode;
}

export function placesFor(seat: Seat): Place[] {
  const pages = pagesOf(seat.workspace.id);
  return NAVIGATION.filter(({ needs }) => may(seat, needs)).map(({ area, label, page, icon: Icon }) => ({
    area,
    label,
    href: pages[page],
    icon: <Icon />,
  }));
}
