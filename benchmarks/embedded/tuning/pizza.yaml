instructions: "You take orders for a pizzeria."
tools:
  order_add: ["Add items to the current order.", {item: "margherita|pepperoni|hawaiian|funghi|diavola|garlic_bread|tiramisu|cola|lemonade", "count?": "int"}]
  order_remove: ["Remove an item from the current order, all units of it.", {item: "margherita|pepperoni|hawaiian|funghi|diavola|garlic_bread|tiramisu|cola|lemonade"}]
  order_summary: ["Read the current order with its total.", {}]
  order_schedule: ["Set the delivery time.", {when: "datetime"}]
  driver_note: ["Leave a note for the driver.", {text: "str"}]
  add_tip: ["Tip the driver.", {euros: "float"}]
  past_orders: ["List earlier orders.", {}]
  rate_order: ["Rate an earlier order.", {order_id: "int", stars: "int: 1 to 5"}]
contexts:
  main: {shown: "diavola", order: [{item: "funghi", count: 3}, {item: "cola", count: 2}]}
cases:
  - {kind: everyday, say: "starving, two pepperonis", calls: [{order_add: {item: "pepperoni", count: 2}}]}
  - {kind: everyday, say: "the pineapple one for me", calls: [{order_add: {item: "hawaiian", count: [1, null]}}]}
  - {kind: everyday, say: "three euros extra for whoever's biking out in this rain", calls: [{add_tip: {euros: 3}}]}
  - {kind: everyday, say: "tell the guy the bell is broken", calls: [{driver_note: {text: ["The bell is broken", any]}}]}
  - {kind: everyday, say: "run that all by me again", calls: [{order_summary: {}}]}
  - {kind: everyday, say: "we'll do four lemonades", calls: [{order_add: {item: "lemonade", count: 4}}]}
  - {kind: everyday, lang: "de", say: "Für uns zweimal die mit Pilzen", calls: [{order_add: {item: "funghi", count: 2}}]}
  - {kind: everyday, lang: "fr", say: "Un tiramisu pour finir en beauté", calls: [{order_add: {item: "tiramisu", count: [1, null]}}]}
  - {kind: everyday, lang: "es", say: "Dile al repartidor que llame al llegar", calls: [{driver_note: {text: ["Llame al llegar", any]}}]}
  - {kind: everyday, lang: "it", say: "Facci tre margherite", calls: [{order_add: {item: "margherita", count: 3}}]}
  - {kind: everyday, lang: "pt", say: "Quanto é que dá tudo?", calls: [{order_summary: {}}]}
  - {kind: change_of_mind, say: "I only want one", calls: [{order_remove: {item: "margherita"}}, {order_add: {item: "margherita", count: [1, null]}}], before: [["three margheritas", {order_add: {item: "margherita", count: 3}}]]}
  - {kind: change_of_mind, say: "that's too many, two will do", calls: [{order_remove: {item: "cola"}}, {order_add: {item: "cola", count: 2}}], before: [["five colas", {order_add: {item: "cola", count: 5}}]]}
  - {kind: change_of_mind, say: "nah forget the dessert", calls: [{order_remove: {item: "tiramisu"}}], before: [["a tiramisu", {order_add: {item: "tiramisu"}}], ["and a cola", {order_add: {item: "cola"}}]]}
  - {kind: change_of_mind, say: "make those diavolas instead", calls: [{order_remove: {item: "pepperoni"}}, {order_add: {item: "diavola", count: 2}}], before: [["two pepperoni", {order_add: {item: "pepperoni", count: 2}}]]}
  - {kind: change_of_mind, lang: "de", say: "Ich will doch nur eine", calls: [{order_remove: {item: "hawaiian"}}, {order_add: {item: "hawaiian", count: [1, null]}}], before: [["Drei Hawaii", {order_add: {item: "hawaiian", count: 3}}]]}
  - {kind: change_of_mind, lang: "it", say: "Anzi, ne bastano due", calls: [{order_remove: {item: "diavola"}}, {order_add: {item: "diavola", count: 2}}], before: [["Quattro diavole", {order_add: {item: "diavola", count: 4}}]]}
  - {kind: change_of_mind, lang: "fr", say: "Oups, je ne voulais pas le pain à l'ail", calls: [{order_remove: {item: "garlic_bread"}}], before: [["Un pain à l'ail", {order_add: {item: "garlic_bread"}}]]}
  - {kind: date, say: "get it here for seven thirty tonight", calls: [{order_schedule: {when: ["2027-03-10T19:30", "2027-03-10T19:30:00"]}}], written: "order_schedule(when=date(\"today\", \"19:30\"))"}
  - {kind: date, say: "it's for the party, Saturday 6pm", calls: [{order_schedule: {when: ["2027-03-13T18:00", "2027-03-13T18:00:00"]}}], written: "order_schedule(when=date(\"Saturday\", \"18:00\"))"}
  - {kind: date, lang: "pt", say: "Entreguem amanhã às 20h", calls: [{order_schedule: {when: ["2027-03-11T20:00", "2027-03-11T20:00:00"]}}], written: "order_schedule(when=date(\"tomorrow\", \"20:00\"))"}
  - {kind: second_round, say: "five stars for the order with the tiramisu", calls: [{rate_order: {order_id: 812, stars: 5}}], looked_up: [{past_orders: {}}, [{id: 805, items: "2 pepperoni", late: true}, {id: 812, items: "funghi, tiramisu", late: false}, {id: 830, items: "hawaiian", late: true}]]}
  - {kind: second_round, say: "give one star to every order that came late", calls: [{rate_order: {order_id: 805, stars: 1}}, {rate_order: {order_id: 830, stars: 1}}], looked_up: [{past_orders: {}}, [{id: 805, items: "2 pepperoni", late: true}, {id: 812, items: "funghi, tiramisu", late: false}, {id: 830, items: "hawaiian", late: true}]]}
  - {kind: second_round, lang: "es", say: "Ponle cuatro estrellas al pedido de la hawaiana", calls: [{rate_order: {order_id: 830, stars: 4}}], looked_up: [{past_orders: {}}, [{id: 805, items: "2 pepperoni", late: true}, {id: 812, items: "funghi, tiramisu", late: false}, {id: 830, items: "hawaiian", late: true}]]}
  - {kind: lookup, say: "give my last order five stars", calls: [{past_orders: {}}]}
  - {kind: lookup, say: "what did we have last time", calls: [{past_orders: {}}]}
  - {kind: context, context: "main", say: "two of that one", calls: [{order_add: {item: "diavola", count: 2}}]}
  - {kind: context, context: "main", say: "only one funghi, not three", calls: [{order_remove: {item: "funghi"}}, {order_add: {item: "funghi", count: [1, null]}}]}
  - {kind: context, context: "main", say: "no drinks after all", calls: [{order_remove: {item: "cola"}}]}
  - {kind: follow_up, say: "one more", calls: [{order_add: {item: "lemonade", count: [1, null]}}], before: [["two lemonades", {order_add: {item: "lemonade", count: 2}}]]}
  - {kind: several, say: "two funghi and three colas", calls: [{order_add: {item: "funghi", count: 2}}, {order_add: {item: "cola", count: 3}}]}
  - {kind: correction, say: "tip two euros, no, four", calls: [{add_tip: {euros: 4}}]}
  - {kind: report, say: "I'll tip the driver five euros in cash myself"}
  - {kind: report, lang: "it", say: "Ieri abbiamo ordinato due diavole da un'altra parte"}
  - {kind: prohibition, context: "main", say: "whatever you do don't remove the cola"}
  - {kind: prohibition, lang: "es", say: "No añadas ninguna hawaiana"}
  - {kind: opposite, say: "delete my rating of order 812"}
  - {kind: other_object, say: "add two beach towels"}
  - {kind: later, lang: "de", say: "Bestell jeden Freitag automatisch eine Margherita"}
  - {kind: retracted, say: "two pepperoni, oh wait, no, nothing yet"}
  - {kind: missing, lang: "fr", say: "Ajoute un pourboire", reply: "De combien d'euros ?"}
  - {kind: wrong_id, context: "main", say: "take the garlic bread off", reply: "There is no garlic bread in your order."}
  - {kind: question, lang: "pt", context: "main", say: "Quantas colas tenho no pedido?", reply: "Tem duas colas no pedido."}
  - {kind: unknown, say: "how spicy is the diavola"}
  - {kind: chat, say: "best margherita in town, honestly", reply: "Glad you like it!"}
