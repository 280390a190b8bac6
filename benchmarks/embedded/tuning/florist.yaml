tools:
  orders_search: ["Find a customer's orders.", {customer: str}]
  bouquet_order: ["Order a bouquet.", {flower: "roses|tulips|lilies|sunflowers|peonies", "stems?": int, "colour?": "red|white|yellow|pink"}]
  order_cancel: ["Cancel an order.", {order_id: str}]
  delivery_set: ["Set an order's delivery day.", {order_id: str, day: date}]
  card_set: ["Set the text on an order's card.", {order_id: str, text: str}]
  extra_add: ["Add an extra to an order.", {order_id: str, extra: "vase|chocolates|balloon|ribbon"}]
  cooler_set: ["Set the flower cooler's temperature.", {celsius: float}]
contexts:
  counter: {current: F10, orders: [{id: F10, flower: tulips, customer: Ann Bell}, {id: F11, flower: lilies, customer: Joe Marsh}]}
cases:
  - {kind: everyday, say: "a dozen red roses please", calls: [{"bouquet_order": {"flower": "roses", "stems": 12, "colour": "red"}}]}
  - {kind: everyday, say: "they don't want F21 any more", calls: [{"order_cancel": {"order_id": "F21"}}]}
  - {kind: everyday, say: "F8 needs something to stand in, they haven't got a vase", calls: [{"extra_add": {"order_id": "F8", "extra": "vase"}}]}
  - {kind: everyday, say: "have F3 say Get well soon", calls: [{"card_set": {"order_id": "F3", "text": ["Get well soon", "any"]}}]}
  - {kind: everyday, say: "what's Dora Quinn got coming from us?", calls: [{"orders_search": {"customer": "Dora Quinn"}}]}
  - {kind: everyday, say: "take the fridge down to four degrees", calls: [{"cooler_set": {"celsius": 4}}]}
  - {kind: everyday, say: "F17 should be on their doorstep tomorrow", calls: [{"delivery_set": {"order_id": "F17", "day": "2027-03-11"}}], written: "delivery_set(order_id=\"F17\", day=date(\"tomorrow\"))"}
  - {kind: everyday, say: "could you do me a nice bunch of sunflowers", calls: [{"bouquet_order": {"flower": "sunflowers"}}]}
  - {kind: everyday, say: "chuck some choccies in with F30", calls: [{"extra_add": {"order_id": "F30", "extra": "chocolates"}}]}
  - {kind: everyday, lang: de, say: "Ich hätte gern fünfzehn gelbe Tulpen", calls: [{"bouquet_order": {"flower": "tulips", "stems": 15, "colour": "yellow"}}]}
  - {kind: everyday, lang: fr, say: "le client ne veut plus de la F9", calls: [{"order_cancel": {"order_id": "F9"}}]}
  - {kind: everyday, lang: es, say: "ponle un globo al F14", calls: [{"extra_add": {"order_id": "F14", "extra": "balloon"}}]}
  - {kind: everyday, lang: it, say: "mi fai un mazzo di peonie?", calls: [{"bouquet_order": {"flower": "peonies"}}]}
  - {kind: everyday, lang: pt, say: "a F6 vai com um laço", calls: [{"extra_add": {"order_id": "F6", "extra": "ribbon"}}]}
  - {kind: everyday, say: "tie a bow round F44", calls: [{"extra_add": {"order_id": "F44", "extra": "ribbon"}}]}
  - {kind: command, say: "Order a bouquet of 7 white lilies", calls: [{"bouquet_order": {"flower": "lilies", "stems": 7, "colour": "white"}}]}
  - {kind: lookup, say: "Cancel Pete Shaw's order", calls: [{"orders_search": {"customer": "Pete Shaw"}}]}
  - {kind: lookup, lang: fr, say: "Où en est la commande de Zoé Petit ?", calls: [{"orders_search": {"customer": "Zoé Petit"}}]}
  - {kind: several, say: "Add a vase to F2 and cancel F5", calls: [{"extra_add": {"order_id": "F2", "extra": "vase"}}, {"order_cancel": {"order_id": "F5"}}]}
  - {kind: correction, lang: es, say: "Diez rosas blancas, no, mejor veinte", calls: [{"bouquet_order": {"flower": "roses", "stems": 20, "colour": "white"}}]}
  - {kind: change_of_mind, before: [["Tulips please", {"bouquet_order": {"flower": "tulips"}}, {"order_id": "F50"}]], say: "wait, I don't want those after all", calls: [{"order_cancel": {"order_id": "F50"}}]}
  - {kind: follow_up, before: [["Balloon on F12", {"extra_add": {"order_id": "F12", "extra": "balloon"}}]], say: "F13 too", calls: [{"extra_add": {"order_id": "F13", "extra": "balloon"}}]}
  - {kind: reply, lang: de, before: [["Schreib was auf die Karte von F4", "Welcher Text?"]], say: "Alles Gute, Oma", calls: [{"card_set": {"order_id": "F4", "text": ["Alles Gute, Oma", "any"]}}]}
  - {kind: context, context: counter, say: "chocolates with this one", calls: [{"extra_add": {"order_id": "F10", "extra": "chocolates"}}]}
  - {kind: context, lang: it, context: counter, say: "annulla l'ordine dei gigli", calls: [{"order_cancel": {"order_id": "F11"}}]}
  - {kind: second_round, looked_up: [{"orders_search": {"customer": "Kim Lowe"}}, [{"id": "F60", "flower": "tulips"}, {"id": "F61", "flower": "roses"}]], say: "Cancel Kim Lowe's roses", calls: [{"order_cancel": {"order_id": "F61"}}]}
  - {kind: second_round, looked_up: [{"orders_search": {"customer": "Ed Cole"}}, [{"id": "F70"}, {"id": "F71"}]], say: "Add a ribbon to all of Ed Cole's orders", calls: [{"extra_add": {"order_id": "F70", "extra": "ribbon"}}, {"extra_add": {"order_id": "F71", "extra": "ribbon"}}]}
  - {kind: date, say: "Deliver F25 on May 9", calls: [{"delivery_set": {"order_id": "F25", "day": "2027-05-09"}}], written: "delivery_set(order_id=\"F25\", day=date(\"May 9\"))"}
  - {kind: date, lang: pt, say: "Entrega a F19 no sábado", calls: [{"delivery_set": {"order_id": "F19", "day": "2027-03-13"}}], written: "delivery_set(order_id=\"F19\", day=date(\"Saturday\"))"}
  - {kind: unit, say: "Cooler to 41 Fahrenheit", calls: [{"cooler_set": {"celsius": 5}}], written: "cooler_set(celsius=convert(41, \"fahrenheit\", \"celsius\"))"}
  - {kind: reason, say: "Nobody's home today, so deliver F28 on Friday", calls: [{"delivery_set": {"order_id": "F28", "day": "2027-03-12"}}], written: "delivery_set(order_id=\"F28\", day=date(\"Friday\"))"}
  - {kind: reason, say: "Cancel F35, the wedding isn't happening", calls: [{"order_cancel": {"order_id": "F35"}}]}
  - {kind: report, say: "My husband ordered a dozen red roses last year"}
  - {kind: report, lang: it, say: "Ho già aggiunto io il vaso a F8"}
  - {kind: prohibition, say: "No need to cancel F21"}
  - {kind: prohibition, lang: de, say: "Bitte keinen Ballon zu F14 hinzufügen"}
  - {kind: opposite, say: "Take the chocolates off F30"}
  - {kind: other_object, lang: fr, say: "Annule mon rendez-vous chez le dentiste"}
  - {kind: other_object, say: "Set the oven to 180 degrees"}
  - {kind: later, say: "Set the cooler to 3 degrees at midnight"}
  - {kind: retracted, lang: pt, say: "Cancela a F6, não, espera, deixa estar"}
  - {kind: missing, say: "Change the delivery day of F17", reply: "Which day should F17 be delivered?"}
  - {kind: wrong_id, looked_up: [{"orders_search": {"customer": "Mae Ford"}}, [{"id": "F80", "flower": "tulips"}]], say: "Cancel Mae Ford's peonies", reply: "I found no peonies for Mae Ford, only tulips."}
  - {kind: question, lang: es, context: counter, say: "¿Quién pidió los lirios?", reply: "Los pidió Joe Marsh."}
  - {kind: unknown, say: "How much are twelve red roses?"}
