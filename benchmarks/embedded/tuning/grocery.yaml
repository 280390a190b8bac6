instructions: You are the assistant of an online supermarket.
tools:
  cart_add: ["Put a product in the cart.", {product: "str: Product name", "quantity?": "int: Default 1"}]
  cart_remove: ["Take a product out of the cart.", {product: str}]
  cart_set_quantity: ["Change how many of a product are in the cart.", {product: str, quantity: int}]
  deli_order: ["Order sliced meat or cheese from the counter by weight.", {item: str, grams: int}]
  list_orders: ["Past and pending orders with their ids.", {}]
  cancel_order: ["Cancel a pending order.", {order_id: str}]
  book_delivery: ["Book the delivery slot for this cart.", {day: date, slot: "morning|afternoon|evening"}]
  apply_coupon: ["Redeem a discount code.", {code: str}]
  set_substitutions: ["Allow replacements for sold-out products.", {allowed: bool}]
contexts:
  cart: {viewing: Greek yogurt, cart: [{product: Oat milk, quantity: 2}, {product: Bananas, quantity: 6}, {product: Rye bread, quantity: 1}, {product: Dish soap, quantity: 1}], total_eur: 11.4}
cases:
  - {kind: command, say: "three avocados please", calls: [{cart_add: {product: [avocados, avocado], quantity: 3}}]}
  - {kind: command, lang: fr, say: "Enlève le beurre du panier", calls: [{cart_remove: {product: [beurre, le beurre, butter]}}]}
  - {kind: everyday, say: "oh and we're out of ketchup", calls: [{cart_add: {product: ketchup, quantity: [1, null]}}]}
  - {kind: everyday, say: "if something's sold out I'd rather get nothing than some other brand", calls: [{set_substitutions: {allowed: false}}]}
  - {kind: everyday, lang: de, say: "Ich hab da noch FRISCH15, zieh das mal ab", calls: [{apply_coupon: {code: FRISCH15}}]}
  - {kind: lookup, say: "call off the order I placed last night", calls: [{list_orders: {}}]}
  - {kind: several, say: "chuck in two cucumbers and four limes and lose the crisps", calls: [{cart_add: {product: [cucumbers, cucumber], quantity: 2}}, {cart_add: {product: [limes, lime], quantity: 4}}, {cart_remove: {product: [crisps, the crisps]}}]}
  - {kind: several, lang: es, say: "Quita el arroz y ponme cinco cebollas", calls: [{cart_remove: {product: [arroz, el arroz, rice]}}, {cart_add: {product: [cebollas, cebolla, onions, onion], quantity: 5}}]}
  - {kind: correction, say: "get me six apples uh no pears six pears", calls: [{cart_add: {product: [pears, pear], quantity: 6}}]}
  - {kind: correction, lang: it, say: "Aggiungi due melanzane, anzi tre", calls: [{cart_add: {product: [melanzane, melanzana, eggplants, eggplant, aubergines, aubergine], quantity: 3}}]}
  - {kind: change_of_mind, before: [["Add honey", {cart_add: {product: honey}}], ["And bagels", {cart_add: {product: bagels}}]], say: "wait, I didn't want the honey", calls: [{cart_remove: {product: honey}}]}
  - {kind: change_of_mind, before: [["Four frozen pizzas", {cart_add: {product: frozen pizza, quantity: 4}}]], say: "that won't fit in the freezer, I only want one", calls: [{cart_set_quantity: {product: [frozen pizza, frozen pizzas], quantity: 1}}]}
  - {kind: change_of_mind, lang: pt, before: [["Põe duas mangas", {cart_add: {product: mangas, quantity: 2}}]], say: "pensando bem, deixa cinco no total", calls: [{cart_set_quantity: {product: [mangas, manga, mangoes, mango], quantity: 5}}]}
  - {kind: follow_up, before: [["200 grams of salami from the counter", {deli_order: {item: salami, grams: 200}}]], say: "same amount of gouda", calls: [{deli_order: {item: gouda, grams: 200}}]}
  - {kind: reply, before: [["Deliver it tomorrow", "Morning, afternoon or evening?"]], say: "the latest one", calls: [{book_delivery: {day: "2027-03-11", slot: evening}}], written: 'book_delivery(day=date("tomorrow"), slot="evening")'}
  - {kind: context, context: cart, lang: it, say: "Uh, di questo ne prendo due", calls: [{cart_add: {product: Greek yogurt, quantity: 2}}]}
  - {kind: context, context: cart, say: "half as many bananas will do", calls: [{cart_set_quantity: {product: [Bananas, banana], quantity: 3}}]}
  - {kind: context, lang: de, context: cart, say: "Das Spülmittel kann wieder raus", calls: [{cart_remove: {product: [Dish soap, Spülmittel]}}]}
  - {kind: second_round, say: "scrap every order that hasn't arrived yet", looked_up: [{list_orders: {}}, [{id: O-311, status: delivered}, {id: O-327, status: pending}, {id: O-330, status: pending}]], calls: [{cancel_order: {order_id: O-327}}, {cancel_order: {order_id: O-330}}]}
  - {kind: date, say: "can you bring it all round Saturday morning", calls: [{book_delivery: {day: "2027-03-13", slot: morning}}], written: 'book_delivery(day=date("Saturday"), slot="morning")'}
  - {kind: date, lang: fr, say: "Livrez-moi après-demain dans la soirée", calls: [{book_delivery: {day: "2027-03-12", slot: evening}}], written: 'book_delivery(day=date("in 2 days"), slot="evening")'}
  - {kind: unit, say: "a quarter kilo of pastrami, sliced", calls: [{deli_order: {item: [pastrami, sliced pastrami], grams: 250}}], written: 'deli_order(item="pastrami", grams=convert(0.25, "kilogram", "gram"))'}
  - {kind: unit, lang: it, say: "Mi fai tre etti di mortadella al banco?", calls: [{deli_order: {item: mortadella, grams: 300}}], written: 'deli_order(item="mortadella", grams=convert(3, "hectogram", "gram"))'}
  - {kind: reason, say: "My niece can't have nuts so the pesto has to go", calls: [{cart_remove: {product: [pesto, the pesto]}}]}
  - {kind: report, say: "Dan picked up eggs on his way home already"}
  - {kind: report, lang: de, say: "Die Tomaten hol ich nachher selbst auf dem Markt"}
  - {kind: prohibition, context: cart, say: "don't you dare take out the rye bread"}
  - {kind: prohibition, lang: es, say: "No uses todavía el cupón AHORRO10"}
  - {kind: opposite, say: "take the SPRING5 code back off, I want to save it"}
  - {kind: other_object, say: "remove my old Visa card from the account"}
  - {kind: other_object, lang: pt, say: "Cancela a minha assinatura da newsletter"}
  - {kind: later, say: "add strawberries as soon as they drop below two euros"}
  - {kind: later, lang: fr, say: "Ajoute automatiquement six œufs tous les lundis"}
  - {kind: missing, say: "I've got a discount code I'd like to use", reply: "What's the discount code?"}
  - {kind: retracted, say: "add a chocolate cake, no, no, I'm being good, forget it"}
  - {kind: wrong_id, say: "cancel the order with the champagne", looked_up: [{list_orders: {}}, [{id: O-402, status: pending, items: [nappies, wipes]}, {id: O-405, status: pending, items: [cat food]}]], reply: "I couldn't find an order with champagne."}
  - {kind: question, context: cart, say: "how many oat milks have I got in there", reply: "You have two oat milks in your cart."}
  - {kind: done, lang: es, say: "Anula mi pedido de ayer", looked_up: [{list_orders: {}}, [{id: O-518, placed: "2027-03-09", status: cancelled}]], reply: "Tu pedido de ayer, O-518, ya está anulado."}
  - {kind: chat, say: "those peaches last time were amazing", reply: "Glad you enjoyed them!"}
  - {kind: unrelated, say: "who won the Tour de France in 1998"}
