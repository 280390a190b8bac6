// Some pages submit a form when one of its controls changes, at once or after a short wait.

const SETTLE_MS = 500;
const holds = new Set();
let ownSubmit;

/** No form is submitted during `change` and just after it, unless the user takes over. */
export async function withoutSubmitting(controls, change) {
  const hold = new AbortController();
  const options = { capture: true, signal: hold.signal };
  // A submit event does not leave its shadow root.
  for (const root of [window, ...controls.map((each) => each.getRootNode())]) {
    root.addEventListener("submit", stop, options);
  }
  const takeOver = ({ isTrusted, target }) => isTrusted && target.localName !== "brui-sidebar" && hold.abort();
  for (const type of ["pointerdown", "keydown", "beforeunload"]) addEventListener(type, takeOver, options);
  const released = new Promise((resolve) => hold.signal.addEventListener("abort", resolve));
  disarmSubmitMethod(hold.signal);
  try {
    await change();
    setTimeout(() => hold.abort(), SETTLE_MS);
    await released;
  } finally {
    hold.abort();
  }
}

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** `form.submit()` fires no event that could be stopped. */
function disarmSubmitMethod(signal) {
  const forms = HTMLFormElement.prototype;
  if (!holds.size) [ownSubmit, forms.submit] = [forms.submit, () => {}];
  holds.add(signal);
  signal.addEventListener("abort", () => {
    holds.delete(signal);
    if (!holds.size) forms.submit = ownSubmit;
  });
}
