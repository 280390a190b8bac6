instructions: "You take orders for a bakery."
tools:
  add_to_basket: ["Add a product to the basket.", {product: "croissant|baguette|sourdough|rye_bread|pretzel|muffin|cinnamon_roll|apple_pie|brownie", "quantity?": "int"}]
  remove_from_basket: ["Remove a product from the basket entirely.", {product: "croissant|baguette|sourdough|rye_bread|pretzel|muffin|cinnamon_roll|apple_pie|brownie"}]
  set_quantity: ["Change the quantity of a product in the basket.", {product: "croissant|baguette|sourdough|rye_bread|pretzel|muffin|cinnamon_roll|apple_pie|brownie", quantity: "int"}]
  view_basket: ["Show the basket and its total.", {}]
  set_pickup: ["Set the pickup time for this order.", {at: "datetime"}]
  subscribe_newsletter: ["Subscribe to the newsletter.", {email: "str"}]
  list_orders: ["List placed orders.", {}]
  cancel_order: ["Cancel a placed order.", {order_id: "str"}]
contexts:
  main: {viewing: "cinnamon_roll", basket: [{product: "baguette", quantity: 2}, {product: "muffin", quantity: 4}]}
cases:
  - {kind: everyday, say: "half a dozen croissants would be lovely", calls: [{add_to_basket: {product: "croissant", quantity: 6}}]}
  - {kind: everyday, say: "gimme two pretzels", calls: [{add_to_basket: {product: "pretzel", quantity: 2}}]}
  - {kind: everyday, say: "ooh I can't leave without an apple pie", calls: [{add_to_basket: {product: "apple_pie", quantity: [1, null]}}]}
  - {kind: everyday, say: "what's the damage so far", calls: [{view_basket: {}}]}
  - {kind: everyday, say: "keep me posted on your news, I'm at tilda@example.com", calls: [{subscribe_newsletter: {email: "tilda@example.com"}}]}
  - {kind: everyday, say: "a dozen brownies for the office gang", calls: [{add_to_basket: {product: "brownie", quantity: 12}}]}
  - {kind: everyday, lang: "de", say: "Ich hätte gern drei Brezeln", calls: [{add_to_basket: {product: "pretzel", quantity: 3}}]}
  - {kind: everyday, lang: "fr", say: "Je vais vous prendre deux baguettes", calls: [{add_to_basket: {product: "baguette", quantity: 2}}]}
  - {kind: everyday, lang: "es", say: "Ponme cuatro cruasanes, porfa", calls: [{add_to_basket: {product: "croissant", quantity: 4}}]}
  - {kind: everyday, lang: "it", say: "A quanto siamo col conto?", calls: [{view_basket: {}}]}
  - {kind: everyday, lang: "pt", say: "Me vê cinco muffins", calls: [{add_to_basket: {product: "muffin", quantity: 5}}]}
  - {kind: change_of_mind, say: "wait, I didn't want the bread", calls: [{remove_from_basket: {product: "rye_bread"}}], before: [["a rye loaf", {add_to_basket: {product: "rye_bread"}}], ["and two muffins", {add_to_basket: {product: "muffin", quantity: 2}}]]}
  - {kind: change_of_mind, say: "I only want one", calls: [{set_quantity: {product: "croissant", quantity: 1}}], before: [["three croissants", {add_to_basket: {product: "croissant", quantity: 3}}]]}
  - {kind: change_of_mind, say: "sorry, I meant muffins, not brownies", calls: [{remove_from_basket: {product: "brownie"}}, {add_to_basket: {product: "muffin", quantity: 2}}], before: [["two brownies", {add_to_basket: {product: "brownie", quantity: 2}}]]}
  - {kind: change_of_mind, lang: "de", say: "Ach, doch lieber nur zwei", calls: [{set_quantity: {product: "pretzel", quantity: 2}}], before: [["Fünf Brezeln bitte", {add_to_basket: {product: "pretzel", quantity: 5}}]]}
  - {kind: change_of_mind, lang: "fr", say: "Finalement, pas de tarte", calls: [{remove_from_basket: {product: "apple_pie"}}], before: [["Une tarte aux pommes", {add_to_basket: {product: "apple_pie"}}]]}
  - {kind: date, say: "I'll swing by for it tomorrow at eight in the morning", calls: [{set_pickup: {at: ["2027-03-11T08:00", "2027-03-11T08:00:00"]}}], written: "set_pickup(at=date(\"tomorrow\", \"08:00\"))"}
  - {kind: date, say: "pickup Saturday 10:30 am", calls: [{set_pickup: {at: ["2027-03-13T10:30", "2027-03-13T10:30:00"]}}], written: "set_pickup(at=date(\"Saturday\", \"10:30\"))"}
  - {kind: date, lang: "es", say: "Paso a recogerlo el viernes a las cinco de la tarde", calls: [{set_pickup: {at: ["2027-03-12T17:00", "2027-03-12T17:00:00"]}}], written: "set_pickup(at=date(\"Friday\", \"17:00\"))"}
  - {kind: date, say: "we'll collect on March 20 at noon", calls: [{set_pickup: {at: ["2027-03-20T12:00", "2027-03-20T12:00:00"]}}], written: "set_pickup(at=date(\"March 20\", \"12:00\"))"}
  - {kind: second_round, say: "call off my pie order", calls: [{cancel_order: {order_id: "B41"}}], looked_up: [{list_orders: {}}, [{id: "B37", items: "6 pretzel", status: "collected"}, {id: "B41", items: "1 apple_pie", status: "open"}, {id: "B44", items: "3 baguette", status: "open"}]]}
  - {kind: second_round, say: "cancel all my orders that are still open", calls: [{cancel_order: {order_id: "B41"}}, {cancel_order: {order_id: "B44"}}], looked_up: [{list_orders: {}}, [{id: "B37", items: "6 pretzel", status: "collected"}, {id: "B41", items: "1 apple_pie", status: "open"}, {id: "B44", items: "3 baguette", status: "open"}]]}
  - {kind: second_round, lang: "it", say: "Annulla l'ordine delle baguette", calls: [{cancel_order: {order_id: "B44"}}], looked_up: [{list_orders: {}}, [{id: "B37", items: "6 pretzel", status: "collected"}, {id: "B41", items: "1 apple_pie", status: "open"}, {id: "B44", items: "3 baguette", status: "open"}]]}
  - {kind: lookup, say: "scrap the order I placed yesterday", calls: [{list_orders: {}}]}
  - {kind: lookup, lang: "pt", say: "Cancela a encomenda que fiz na segunda", calls: [{list_orders: {}}]}
  - {kind: context, context: "main", say: "three of these please", calls: [{add_to_basket: {product: "cinnamon_roll", quantity: 3}}]}
  - {kind: context, context: "main", say: "halve the muffins", calls: [{set_quantity: {product: "muffin", quantity: 2}}]}
  - {kind: context, context: "main", say: "no baguettes after all", calls: [{remove_from_basket: {product: "baguette"}}]}
  - {kind: several, say: "two sourdoughs and three pretzels", calls: [{add_to_basket: {product: "sourdough", quantity: 2}}, {add_to_basket: {product: "pretzel", quantity: 3}}]}
  - {kind: correction, say: "four brownies no wait five", calls: [{add_to_basket: {product: "brownie", quantity: 5}}]}
  - {kind: reply, say: "seven", calls: [{add_to_basket: {product: "muffin", quantity: 7}}], before: [["I need some muffins", "How many?"]]}
  - {kind: reason, say: "two rye loaves, my dad doesn't like sourdough", calls: [{add_to_basket: {product: "rye_bread", quantity: 2}}]}
  - {kind: report, say: "my wife already picked up two baguettes on her way home"}
  - {kind: report, lang: "de", say: "Ich habe gestern schon drei Brezeln gekauft"}
  - {kind: prohibition, context: "main", say: "don't take the muffins out"}
  - {kind: prohibition, lang: "fr", say: "N'ajoutez surtout pas de croissants"}
  - {kind: opposite, say: "unsubscribe tilda@example.com from the newsletter"}
  - {kind: other_object, say: "cancel my gym membership"}
  - {kind: later, say: "add two croissants automatically every Sunday"}
  - {kind: retracted, say: "add a pretzel, actually no, forget it"}
  - {kind: missing, lang: "es", say: "Apúntame al boletín", reply: "¿Con qué correo electrónico?"}
  - {kind: wrong_id, say: "cancel my brownie order", looked_up: [{list_orders: {}}, [{id: "B37", items: "6 pretzel", status: "collected"}, {id: "B41", items: "1 apple_pie", status: "open"}, {id: "B44", items: "3 baguette", status: "open"}]], reply: "I found no order with brownies."}
  - {kind: question, lang: "it", context: "main", say: "Quanti muffin ho nel cestino?", reply: "Hai quattro muffin nel cestino."}
  - {kind: unknown, say: "are there nuts in the brownies"}
  - {kind: chat, lang: "pt", say: "Obrigada, adoro os vossos croissants", reply: "Que bom saber, obrigado!"}
