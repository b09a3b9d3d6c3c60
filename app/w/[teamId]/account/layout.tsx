import { tabbedLayout } from "../_shell/tabbed-layout";

export default tabbedLayout("account");
