const sidebar = document.querySelector("brui-sidebar");
const euros = new Intl.NumberFormat("en", { style: "currency", currency: "EUR" }).format;

let shop = { aisles: {}, cart: {}, total: 0, orders: [] };
let shownAisle = "all";

// All that the page does for brui: one action of its own, its state, and a refresh after the server's actions.
sidebar.registerClientTool("show_aisle", ({ aisle }) => showAisle(aisle));
sidebar.context = async () => ({ cart: (await refresh()).cart });
sidebar.addEventListener("brui-action", refresh);

let latestRequest;
refresh();
// Another tab or device may change the cart too.
setInterval(() => document.hidden || refresh(), 1000);
document.addEventListener("visibilitychange", refresh);

async function refresh() {
  const request = (latestRequest = fetch("state").then((response) => response.json()));
  const state = await request.catch(() => null);
  if (request !== latestRequest) return state ?? shop;
  document.body.classList.toggle("offline", !state);
  if (state && JSON.stringify(state) !== JSON.stringify(shop)) {
    shop = state;
    draw();
  }
  return shop;
}

async function changeCart(method, name, quantity) {
  await fetch(`cart/${name}/${quantity}`, { method }).finally(refresh);
}

function showAisle(aisle) {
  shownAisle = aisle;
  draw();
  const aisles = document.getElementById("aisles");
  const isNarrow = matchMedia("(width <= 720px)").matches;
  aisles.scrollIntoView({ block: isNarrow ? "start" : "nearest" });
}

function draw() {
  const focused = document.activeElement.ariaLabel;
  const prices = Object.assign({}, ...Object.values(shop.aisles));
  const buttons = document.getElementById("aisles");
  if (buttons.children.length <= 1) fill("aisles", ["all", ...Object.keys(shop.aisles)].map(aisleButton));
  for (const button of buttons.children) button.ariaPressed = button.textContent === shownAisle;
  fill("products", Object.entries(shop.aisles[shownAisle] ?? prices).map(product));
  fill(
    "cart",
    Object.entries(shop.cart).map(([name, count]) => cartRow(name, count, prices[name])),
  );
  fill("total", [euros(shop.total)]);
  fill("orders", shop.orders.map(order));
  if (focused) document.querySelector(`main [aria-label="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

function aisleButton(aisle) {
  return element("button", { onclick: () => showAisle(aisle) }, aisle);
}

function product([name, price]) {
  const picture = element("img", { src: `products.svg#${name}`, alt: "" });
  const badge = shop.cart[name] ? element("mark", {}, `${shop.cart[name]} in cart`) : "";
  const add = { ariaLabel: `Add ${name}, ${euros(price)}`, onclick: () => changeCart("PATCH", name, 1) };
  const button = element("button", add, picture, element("b", {}, name), element("span", {}, euros(price)));
  return element("li", {}, button, badge);
}

function cartRow(name, count, price) {
  const fewer = { ariaLabel: `Fewer ${name}`, onclick: () => changeCart("PUT", name, count - 1) };
  const more = { ariaLabel: `More ${name}`, onclick: () => changeCart("PATCH", name, 1) };
  const buttons = [element("button", fewer, "−"), element("button", more, "+")];
  return element("li", {}, `${count} × ${name}`, element("span", {}, euros(count * price)), ...buttons);
}

function order({ number, items, total }) {
  const listed = Object.entries(items).map(([name, count]) => `${count} × ${name}`);
  const amount = element("span", {}, euros(total));
  return element("li", {}, `Order ${number} placed`, amount, element("small", {}, listed.join(", ")));
}

function fill(id, children) {
  document.getElementById(id).replaceChildren(...children);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
