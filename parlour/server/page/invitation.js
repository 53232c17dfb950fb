// The three ways to a table: its link, its code and a QR code.

/** @import { Update } from "./types.js" */
import { field, part, set } from "./dom.js";
import { notify } from "./notice.js";
import { word } from "./words.js";

/** @param {Update} update */
export function showInvitation({ invitation, code }) {
  set(part("qr-code"), { loading: "lazy", src: `qr/${code}.svg`, alt: word("qr_code") });
  part("table-code").textContent = code;
  field("link").value = invitation;
  part("copy").onclick = async () => {
    field("link").select();
    // A plain link on a home network has no clipboard but the old one.
    if (navigator.clipboard) await navigator.clipboard.writeText(invitation);
    else document.execCommand("copy");
    notify(word("copied"));
  };
}
