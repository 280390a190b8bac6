// What the `page` attribute lets the assistant see and do. Both are read anew at each turn.

import { formTools } from "./forms.js";
import { pageText } from "./text.js";
import { webMcpTools } from "./webmcp.js";

export function pageTools(words) {
  const allows = (word) => [...words].includes(word);
  return {
    async tools() {
      const forms = allows("forms") || allows("tools") ? formTools({ onlyDeclared: !allows("forms") }) : [];
      return [...(allows("tools") ? await webMcpTools() : []), ...forms];
    },
    text: () => (allows("text") ? pageText() : undefined),
  };
}
