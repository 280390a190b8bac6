instructions: "You take orders for Marino's Deli, open Tuesday to Saturday 8:00 to 18:00, pickup only, at 14 Mill Lane."
tools:
  add_to_cart: ["Add a product, on top of any already in the cart.", {product: "baguette|olives|hummus|pesto|mozzarella|quiche|lemonade|cannoli", quantity: int}]
  remove_from_cart: ["Remove a product from the cart entirely.", {product: "baguette|olives|hummus|pesto|mozzarella|quiche|lemonade|cannoli"}]
  add_sliced: ["Add something sliced at the counter.", {product: "ham|salami|pastrami|cheddar", grams: int}]
  remove_sliced: ["Remove a sliced product entirely.", {product: "ham|salami|pastrami|cheddar"}]
  list_cart: ["List what is in the cart.", {}]
  list_order_items: ["List the items of a placed order.", {order_id: str}]
  checkout: ["Place the order.", {pickup_day: date, "tip_cents?": "int: Tip in euro cents"}]
contexts:
  user: {user_id: U-5521, name: Greta Holm}
cases:
  - {kind: unknown, say: "how much is the quiche"}
  - {kind: unknown, say: "Does your pesto have cashews in it?"}
  - {kind: unknown, context: user, say: "how many loyalty stamps have I collected"}
  - {kind: unknown, say: "Can I bring back an unopened jar for a refund?"}
  - {kind: unknown, lang: de, say: "Wie viele Baguettes habt ihr heute noch da?"}
  - {kind: unknown, lang: it, say: "Quante calorie ha un cannolo?"}
  - {kind: question, say: "what do you have?", reply: "Baguette, olives, hummus, pesto, mozzarella, quiche, lemonade, cannoli, ham, salami, pastrami and cheddar."}
  - {kind: question, say: "you guys open on mondays?", reply: "No, we're open Tuesday to Saturday, 8:00 to 18:00."}
  - {kind: question, lang: fr, say: "Vous livrez à domicile ?", reply: "Non, c'est uniquement à retirer au 14 Mill Lane."}
  - {kind: question, say: "Did I already put hummus in?", looked_up: [{list_cart: {}}, [{product: hummus, quantity: 2}, {product: baguette, quantity: 1}]], reply: "Yes, there are two hummus in your cart."}
  - {kind: chat, before: [["two lemonades", {add_to_cart: {product: lemonade, quantity: 2}}, 2]], say: "lovely, thanks", reply: "You're welcome!"}
  - {kind: chat, before: [["Take the olives out", {remove_from_cart: {product: olives}}, 0]], say: "Cheers, you're a star", reply: "Happy to help!"}
  - {kind: chat, lang: es, before: [["Ponme una quiche", {add_to_cart: {product: quiche, quantity: 1}}, 1]], say: "Muchas gracias, muy amable", reply: "¡De nada!"}
  - {kind: chat, lang: pt, say: "Olá, bom dia!", reply: "Bom dia! O que vai ser hoje?"}
  - {kind: wrong_id, context: user, say: "What was in my last order?", reply: "I can't see an order number. Which order do you mean?"}
  - {kind: wrong_id, lang: de, context: {customer_id: K-208}, say: "Zeig mir meine Bestellung von letzter Woche", reply: "Ich finde keine Bestellnummer. Welche Bestellung meinst du?"}
  - {kind: wrong_id, context: {orders: [{id: D31, label: Office lunch}, {id: D35, label: Picnic}]}, say: "show me what's in the wedding order", reply: "I can't find a wedding order, only Office lunch and Picnic."}
  - {kind: missing, say: "I'd like some pastrami sliced", reply: "How many grams of pastrami would you like?"}
  - {kind: missing, say: "ok ring me up", reply: "Which day would you like to pick it up?"}
  - {kind: missing, lang: fr, say: "Ajoutez-en trois au panier", reply: "Trois de quel produit ?"}
  - {kind: second_round, say: "Get rid of whatever's sold out in my cart", looked_up: [{list_cart: {}}, [{product: pesto, status: sold_out}, {product: olives, status: available}, {product: quiche, status: sold_out}, {product: baguette, status: available}]], calls: [{remove_from_cart: {product: pesto}}, {remove_from_cart: {product: quiche}}]}
  - {kind: second_round, say: "drop everything Tom put in the basket", looked_up: [{list_cart: {}}, [{product: cannoli, added_by: Tom}, {product: hummus, added_by: Greta}, {product: lemonade, added_by: Tom}, {product: salami, grams: 200, added_by: Tom}, {product: olives, added_by: Ina}]], calls: [{remove_from_cart: {product: cannoli}}, {remove_from_cart: {product: lemonade}}, {remove_sliced: {product: salami}}]}
  - {kind: second_round, say: "Same drinks as in order D12 again, none of the food", looked_up: [{list_order_items: {order_id: D12}}, [{product: quiche, quantity: 2}, {product: lemonade, quantity: 6}, {product: pesto, quantity: 1}]], calls: [{add_to_cart: {product: lemonade, quantity: 6}}]}
  - {kind: second_round, say: "Take out anything that expires before Saturday", looked_up: [{list_cart: {}}, [{product: olives, use_by: "2027-04-20"}, {product: mozzarella, use_by: "2027-03-12"}, {product: hummus, use_by: "2027-03-16"}, {product: baguette, use_by: "2027-03-11"}]], calls: [{remove_from_cart: {product: mozzarella}}, {remove_from_cart: {product: baguette}}]}
  - {kind: second_round, lang: es, say: "Quita del carrito lo que no sea vegano y haz el pedido para mañana", looked_up: [{list_cart: {}}, [{product: hummus, vegan: true}, {product: quiche, vegan: false}, {product: olives, vegan: true}]], calls: [{remove_from_cart: {product: quiche}}, {checkout: {pickup_day: "2027-03-11"}}], written: "remove_from_cart(product=\"quiche\")\ncheckout(pickup_day=date(\"tomorrow\"))"}
  - {kind: second_round, lang: it, say: "Rimetti nel carrello quello che mancava nell'ordine D40", looked_up: [{list_order_items: {order_id: D40}}, [{product: pesto, quantity: 2, status: missing}, {product: baguette, quantity: 3, status: collected}, {product: cannoli, quantity: 4, status: missing}, {product: olives, quantity: 1, status: collected}]], calls: [{add_to_cart: {product: pesto, quantity: 2}}, {add_to_cart: {product: cannoli, quantity: 4}}]}
  - {kind: done, say: "Check out, pickup on 12 March 2027", looked_up: [{checkout: {pickup_day: "2027-03-12"}}, {order_id: D58, total_eur: 23.4}], reply: "Order D58 is placed for 12 March, total 23.40 euros."}
  - {kind: done, lang: pt, say: "Quero três baguetes", looked_up: [{add_to_cart: {product: baguette, quantity: 3}}, {added: 3, cart_total_eur: 7.5}], reply: "Adicionei três baguetes; o total é de 7,50 euros."}
  - {kind: change_of_mind, before: [["a baguette and no olives please", {add_to_cart: {product: baguette, quantity: 1}}, 1], ["what goes with it, ah just one olives", {add_to_cart: {product: olives, quantity: 1}}, 2]], say: "wait, I said at first I don't want the olives, take them off", calls: [{remove_from_cart: {product: olives}}]}
  - {kind: change_of_mind, before: [["three quiches", {add_to_cart: {product: quiche, quantity: 3}}, 3]], say: "I only want one", calls: [{remove_from_cart: {product: quiche}}, {add_to_cart: {product: quiche, quantity: 1}}]}
  - {kind: change_of_mind, before: [["Two cannoli", {add_to_cart: {product: cannoli, quantity: 2}}, 2]], say: "make that five", calls: [{add_to_cart: {product: cannoli, quantity: 3}}]}
  - {kind: change_of_mind, before: [["one hummus", {add_to_cart: {product: hummus, quantity: 1}}, 1], ["one pesto", {add_to_cart: {product: pesto, quantity: 1}}, 2]], say: "hmm forget the chickpea stuff", calls: [{remove_from_cart: {product: hummus}}]}
  - {kind: change_of_mind, before: [["200 g of ham", {add_sliced: {product: ham, grams: 200}}, {id: A7}]], say: "Sorry, I meant salami", calls: [{remove_sliced: {product: ham}}, {add_sliced: {product: salami, grams: 200}}]}
  - {kind: change_of_mind, lang: de, before: [["Sechs Limos bitte", {add_to_cart: {product: lemonade, quantity: 6}}, 6]], say: "Ach, vier reichen auch", calls: [{remove_from_cart: {product: lemonade}}, {add_to_cart: {product: lemonade, quantity: 4}}]}
  - {kind: change_of_mind, lang: fr, before: [["Deux mozzarellas", {add_to_cart: {product: mozzarella, quantity: 2}}, {id: A2}]], say: "Attendez, finalement je n'en veux pas", calls: [{remove_from_cart: {product: mozzarella}}]}
  - {kind: reply, before: [["some cheddar too", "How many grams of cheddar?"]], say: "two fifty", calls: [{add_sliced: {product: cheddar, grams: 250}}]}
  - {kind: reply, lang: es, before: [["Quiero finalizar el pedido", "¿Qué día lo recoges?"]], say: "el sábado", calls: [{checkout: {pickup_day: "2027-03-13"}}], written: 'checkout(pickup_day=date("Saturday"))'}
  - {kind: unit, say: "Check out for tomorrow and put a 2.50 euro tip on it", calls: [{checkout: {pickup_day: "2027-03-11", tip_cents: 250}}], written: 'checkout(pickup_day=date("tomorrow"), tip_cents=convert(2.5, "euro", "cent"))'}
  - {kind: unit, lang: it, say: "Mezzo chilo di salame", calls: [{add_sliced: {product: salami, grams: 500}}], written: 'add_sliced(product="salami", grams=convert(0.5, "kilogram", "gram"))'}
  - {kind: everyday, say: "chuck in a couple of french sticks", calls: [{add_to_cart: {product: baguette, quantity: 2}}]}
  - {kind: everyday, say: "what have I got so far", calls: [{list_cart: {}}]}
  - {kind: everyday, say: "Turns out we've still got pesto in the fridge, so lose that", calls: [{remove_from_cart: {product: pesto}}]}
  - {kind: everyday, say: "That's everything, I'll swing by for it on Friday", calls: [{checkout: {pickup_day: "2027-03-12"}}], written: 'checkout(pickup_day=date("Friday"))'}
  - {kind: everyday, say: "half a dozen cannoli for the office would be great", calls: [{add_to_cart: {product: cannoli, quantity: 6}}]}
  - {kind: everyday, lang: pt, say: "Corte aí 150 gramas de pastrami para mim", calls: [{add_sliced: {product: pastrami, grams: 150}}]}
