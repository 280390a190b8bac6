import { BruiSidebar } from "./brui/sidebar.js";

export { BruiSidebar };
export { words } from "./brui/words.js";
export { registerProvider } from "./client/providers.js";

if (!customElements.get("brui-sidebar")) customElements.define("brui-sidebar", BruiSidebar);
