const sidebar = document.querySelector("brui-sidebar");
const euros = new Intl.NumberFormat("en", { style: "currency", currency: "EUR" }).format;

let shop = { aisles: {}, cart: {}, total: 0, orders: [] };
let shownAisle = "all";

// All that the page does for brui: one action of its own, its state, and a refresh after the server's actions.
sidebar.registerClientTool("show_aisle", ({ aisle }) => showAisle(aisle));
sidebar.context = () => ({ cart: shop.cart });
sidebar.addEventListener("brui-action", refresh);

let latestRequest;
refresh();

async function refresh() {
  const request = (latestRequest = fetch("state").then((response) => response.json()));
  const state = await request;
  if (request !== latestRequest) return;
  shop = state;
  draw();
}

function showAisle(aisle) {
  shownAisle = aisle;
  draw();
}

function draw() {
  const prices = Object.assign({}, ...Object.values(shop.aisles));
  const buttons = document.getElementById("aisles");
  if (buttons.children.length <= 1) fill("aisles", ["all", ...Object.keys(shop.aisles)].map(aisleButton));
  for (const button of buttons.children) button.ariaPressed = button.textContent === shownAisle;
  fill("products", Object.entries(shop.aisles[shownAisle] ?? prices).map(product));
  fill(
    "cart",
    Object.entries(shop.cart).map(([name, count]) => row(`${count} × ${name}`, count * prices[name])),
  );
  fill("total", [euros(shop.total)]);
  fill(
    "orders",
    shop.orders.map(({ number, total }) => row(`Order ${number} placed`, total)),
  );
}

function aisleButton(aisle) {
  return element("button", { onclick: () => showAisle(aisle) }, aisle);
}

function product([name, price]) {
  const picture = element("img", { src: `products.svg#${name}`, alt: "" });
  const badge = shop.cart[name] ? element("mark", {}, `${shop.cart[name]} in cart`) : "";
  return element("li", {}, picture, element("b", {}, name), element("span", {}, euros(price)), badge);
}

function row(text, amount) {
  return element("li", {}, text, element("span", {}, euros(amount)));
}

function fill(id, children) {
  document.getElementById(id).replaceChildren(...children);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
