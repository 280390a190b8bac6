instructions: You take orders at a coffee bar.
tools:
  order_drink: ["Order a drink.", {drink: "espresso|americano|latte|cappuccino|flat_white|mocha|tea|hot_chocolate", "size?": "small|medium|large", "milk?": "whole|skim|oat|soy|almond", "syrup?": "vanilla|caramel|hazelnut", "temperature?": "iced|extra_hot", "caffeine?": "decaf|half_caf|extra_shot", "topping?": "whipped_cream|cinnamon|cocoa", "serve?": "here|to_go", "quantity?": int}]
  order_food: ["Order food.", {item: "croissant|muffin|bagel|brownie", "warmed?": bool, "quantity?": int}]
  view_order: ["List the order's lines.", {}]
  remove_line: ["Remove a line from the order.", {line_id: str}]
  set_pickup: ["Set today's pickup time.", {at: time}]
  buy_beans: ["Buy coffee beans.", {grams: int}]
  pay: ["Pay for the order now.", {method: "card|cash|points"}]
  loyalty_balance: ["Show loyalty points.", {}]
contexts:
  cart: {lines: [{id: L1, item: latte, milk: oat}, {id: L2, item: muffin}], total_eur: 7.4}
cases:
  - {kind: everyday, say: "big oat latte, I'm taking it with me", calls: [{"order_drink": {"drink": "latte", "size": "large", "milk": "oat", "serve": "to_go"}}]}
  - {kind: everyday, say: "could I grab an americano over ice", calls: [{"order_drink": {"drink": "americano", "temperature": "iced"}}]}
  - {kind: everyday, say: "cappuccino but none of the caffeine", calls: [{"order_drink": {"drink": "cappuccino", "caffeine": "decaf"}}]}
  - {kind: everyday, say: "just a cuppa, love", calls: [{"order_drink": {"drink": "tea"}}]}
  - {kind: everyday, say: "mocha with squirty cream on top", calls: [{"order_drink": {"drink": "mocha", "topping": "whipped_cream"}}]}
  - {kind: everyday, say: "a brownie and can you heat it up", calls: [{"order_food": {"item": "brownie", "warmed": true}}]}
  - {kind: everyday, say: "stick it on my Visa", calls: [{"pay": {"method": "card"}}]}
  - {kind: everyday, say: "read that back to me", calls: [{"view_order": {}}]}
  - {kind: everyday, say: "little skinny flat white", calls: [{"order_drink": {"drink": "flat_white", "size": "small", "milk": "skim"}}]}
  - {kind: everyday, lang: de, say: "Einen großen Cappuccino mit Hafermilch zum Mitnehmen", calls: [{"order_drink": {"drink": "cappuccino", "size": "large", "milk": "oat", "serve": "to_go"}}]}
  - {kind: everyday, lang: fr, say: "un chocolat chaud avec de la chantilly", calls: [{"order_drink": {"drink": "hot_chocolate", "topping": "whipped_cream"}}]}
  - {kind: everyday, lang: es, say: "¿cuántos puntos llevo?", calls: [{"loyalty_balance": {}}]}
  - {kind: everyday, lang: it, say: "due espressi, li beviamo qui", calls: [{"order_drink": {"drink": "espresso", "serve": "here", "quantity": 2}}]}
  - {kind: everyday, lang: pt, say: "vai em dinheiro vivo", calls: [{"pay": {"method": "cash"}}]}
  - {kind: everyday, say: "I'll swing by at quarter past ten", calls: [{"set_pickup": {"at": ["10:15", "10:15:00"]}}]}
  - {kind: command, say: "Order a medium soy latte with vanilla, extra hot, extra shot", calls: [{"order_drink": {"drink": "latte", "size": "medium", "milk": "soy", "syrup": "vanilla", "temperature": "extra_hot", "caffeine": "extra_shot"}}]}
  - {kind: lookup, say: "Take the bagel off my order", calls: [{"view_order": {}}]}
  - {kind: several, say: "an iced caramel latte and two croissants", calls: [{"order_drink": {"drink": "latte", "syrup": "caramel", "temperature": "iced"}}, {"order_food": {"item": "croissant", "quantity": 2}}]}
  - {kind: several, lang: es, say: "Un americano descafeinado y un muffin", calls: [{"order_drink": {"drink": "americano", "caffeine": "decaf"}}, {"order_food": {"item": "muffin"}}]}
  - {kind: correction, say: "flat white with soy, no, almond", calls: [{"order_drink": {"drink": "flat_white", "milk": "almond"}}]}
  - {kind: correction, lang: fr, say: "Un petit latte, non, un grand", calls: [{"order_drink": {"drink": "latte", "size": "large"}}]}
  - {kind: change_of_mind, before: [["A bagel", {"order_food": {"item": "bagel"}}, {"line_id": "L7"}]], say: "wait, I don't want the bagel", calls: [{"remove_line": {"line_id": "L7"}}]}
  - {kind: follow_up, before: [["A small mocha", {"order_drink": {"drink": "mocha", "size": "small"}}]], say: "and another like that but with hazelnut syrup", calls: [{"order_drink": {"drink": "mocha", "size": "small", "syrup": "hazelnut"}}]}
  - {kind: reply, lang: it, before: [["Vorrei pagare", "Come vuole pagare?"]], say: "con la carta", calls: [{"pay": {"method": "card"}}]}
  - {kind: context, context: cart, say: "lose the muffin", calls: [{"remove_line": {"line_id": "L2"}}]}
  - {kind: context, lang: de, context: cart, say: "Den Latte doch nicht", calls: [{"remove_line": {"line_id": "L1"}}]}
  - {kind: second_round, looked_up: [{"view_order": {}}, [{"id": "L3", "item": "tea"}, {"id": "L4", "item": "brownie"}, {"id": "L5", "item": "mocha"}]], say: "Remove all the drinks", calls: [{"remove_line": {"line_id": "L3"}}, {"remove_line": {"line_id": "L5"}}]}
  - {kind: date, say: "Pickup at half past eleven this morning", calls: [{"set_pickup": {"at": ["11:30", "11:30:00"]}}]}
  - {kind: unit, say: "half a kilo of beans", calls: [{"buy_beans": {"grams": 500}}], written: "buy_beans(grams=convert(0.5, \"kilogram\", \"gram\"))"}
  - {kind: unit, lang: pt, say: "Quero um quilo de café em grão", calls: [{"buy_beans": {"grams": 1000}}], written: "buy_beans(grams=convert(1, \"kilogram\", \"gram\"))"}
  - {kind: reason, say: "I can't have dairy, so a cappuccino with oat", calls: [{"order_drink": {"drink": "cappuccino", "milk": "oat"}}]}
  - {kind: reason, say: "An espresso please, I didn't sleep at all", calls: [{"order_drink": {"drink": "espresso"}}]}
  - {kind: report, say: "I had a large caramel latte here yesterday"}
  - {kind: report, lang: de, say: "Meine Kollegin hat schon mit Karte bezahlt"}
  - {kind: prohibition, say: "Don't order me another espresso"}
  - {kind: prohibition, lang: it, say: "Non togliere il muffin"}
  - {kind: opposite, say: "Refund my card payment"}
  - {kind: other_object, lang: es, say: "Pídeme un taxi grande"}
  - {kind: later, say: "Order me a flat white every weekday at eight"}
  - {kind: retracted, say: "A large mocha with, oh actually forget it"}
  - {kind: retracted, lang: fr, say: "Un croissant, euh non, rien finalement"}
  - {kind: missing, lang: pt, say: "Quero uma bebida grande para levar", reply: "Que bebida deseja?"}
  - {kind: wrong_id, looked_up: [{"view_order": {}}, [{"id": "L3", "item": "tea"}]], say: "Remove the brownie", reply: "There's no brownie in your order."}
  - {kind: question, context: cart, say: "Is my latte with oat milk?", reply: "Yes, your latte has oat milk."}
  - {kind: unknown, say: "Does oat milk cost extra?"}
