instructions: "You keep a family's chore board."
tools:
  list_chores: ["List chores with their ids.", {"person?": str}]
  add_chore: ["Put a chore on the board.", {title: str, person: str, "due?": date}]
  delete_chore: ["Delete a chore.", {chore_id: str}]
  assign_chore: ["Give a chore to someone else.", {chore_id: str, person: str}]
  move_chore: ["Change a chore's due date.", {chore_id: str, due: date}]
  complete_chore: ["Tick off a chore.", {chore_id: str}]
  set_allowance: ["Set a child's weekly pocket money.", {person: str, euros: float}]
  start_robot: ["Send the robot vacuum to a room.", {room: "kitchen|hall|lounge|bedroom", "minutes?": int}]
contexts:
  board: {chores: [{id: C1, title: Dishes, person: Noah}, {id: C2, title: Walk the dog, person: Ava}, {id: C3, title: Laundry, person: Dad}]}
cases:
  - {kind: unknown, say: "which day does the council collect glass"}
  - {kind: unknown, say: "How do you get red wine out of a carpet?"}
  - {kind: unknown, context: board, say: "have we got any dishwasher tablets left"}
  - {kind: unknown, say: "How much has Noah saved up so far?"}
  - {kind: unknown, lang: de, say: "Wie viel Taschengeld ist für Zehnjährige üblich?"}
  - {kind: unknown, lang: es, say: "¿Cuánta batería le queda al robot?"}
  - {kind: question, say: "so what are you good for", reply: "I manage chores, set pocket money and start the robot vacuum."}
  - {kind: question, context: board, say: "Who's on dog duty?", reply: "Ava is down to walk the dog."}
  - {kind: question, lang: fr, say: "Dans quelles pièces le robot peut-il aller ?", reply: "La cuisine, l'entrée, le salon et la chambre."}
  - {kind: question, say: "When does Mia have to clean the hutch by?", looked_up: [{list_chores: {person: Mia}}, [{id: C8, title: Clean the hutch, due: "2027-03-13"}, {id: C9, title: Set the table, due: "2027-03-10"}]], reply: "The hutch is due on 13 March."}
  - {kind: chat, before: [["vacuum the hall", {start_robot: {room: hall}}, "Done."]], say: "ta very much", reply: "Any time!"}
  - {kind: chat, before: [["Give C4 to Ava", {assign_chore: {chore_id: C4, person: Ava}}, {id: C4}]], say: "What would I do without you", reply: "Glad to be of help!"}
  - {kind: chat, lang: pt, before: [["Apague a C7", {delete_chore: {chore_id: C7}}, 1]], say: "Valeu, obrigada!", reply: "De nada!"}
  - {kind: chat, lang: it, say: "Ciao, buongiorno", reply: "Buongiorno! Come posso aiutarti?"}
  - {kind: wrong_id, say: "tick off Noah's lawn mowing", looked_up: [{list_chores: {person: Noah}}, [{id: C1, title: Dishes}, {id: C5, title: Bins}, {id: C6, title: Feed the cat}]], reply: "I can't find lawn mowing among Noah's chores."}
  - {kind: wrong_id, context: {user_id: M2, household_id: H-40}, say: "Delete this one", reply: "I don't see a selected chore. Which one do you mean?"}
  - {kind: wrong_id, lang: de, say: "Gib das Fensterputzen an Jule", looked_up: [{list_chores: {}}, [{id: C2, title: Abwasch}, {id: C3, title: Müll}, {id: C4, title: Bügeln}]], reply: "Fensterputzen finde ich nicht auf dem Plan."}
  - {kind: missing, say: "Change Ava's pocket money", reply: "How many euros a week should Ava get?"}
  - {kind: missing, context: board, say: "the laundry needs a different day", reply: "Which day should the laundry be due?"}
  - {kind: missing, lang: es, say: "Apunta una tarea nueva para Lucas", reply: "¿Qué tarea le apunto a Lucas?"}
  - {kind: second_round, say: "Push everything overdue to Saturday", looked_up: [{list_chores: {}}, [{id: C1, title: Bins, due: "2027-03-08"}, {id: C2, title: Mop, due: "2027-03-11"}, {id: C3, title: Ironing, due: "2027-03-05"}, {id: C4, title: Windows, due: "2027-03-20"}]], calls: [{move_chore: {chore_id: C1, due: "2027-03-13"}}, {move_chore: {chore_id: C3, due: "2027-03-13"}}], written: "move_chore(chore_id=\"C1\", due=date(\"Saturday\"))\nmove_chore(chore_id=\"C3\", due=date(\"Saturday\"))"}
  - {kind: second_round, say: "Ava's ill, hand her jobs to Noah", looked_up: [{list_chores: {}}, [{id: C11, person: Ava}, {id: C12, person: Dad}, {id: C13, person: Ava}, {id: C14, person: Noah}, {id: C15, person: Ava}, {id: C16, person: Mum}]], calls: [{assign_chore: {chore_id: C11, person: Noah}}, {assign_chore: {chore_id: C13, person: Noah}}, {assign_chore: {chore_id: C15, person: Noah}}]}
  - {kind: second_round, say: "clear the finished ones off the board", looked_up: [{list_chores: {}}, [{id: C21, status: done}, {id: C22, status: done}, {id: C23, status: open}, {id: C24, status: done}, {id: C25, status: done}]], calls: [{delete_chore: {chore_id: C21}}, {delete_chore: {chore_id: C22}}, {delete_chore: {chore_id: C24}}, {delete_chore: {chore_id: C25}}]}
  - {kind: second_round, say: "Tick off what Mia had due yesterday", looked_up: [{list_chores: {person: Mia}}, [{id: C30, due: "2027-03-10"}, {id: C31, due: "2027-03-09"}, {id: C32, due: "2027-03-14"}]], calls: [{complete_chore: {chore_id: C31}}]}
  - {kind: second_round, lang: fr, say: "Reporte à demain les tâches de Jules pas encore faites", looked_up: [{list_chores: {person: Jules}}, [{id: C5, status: done}, {id: C6, status: open}, {id: C7, status: done}]], calls: [{move_chore: {chore_id: C6, due: "2027-03-11"}}], written: 'move_chore(chore_id="C6", due=date("tomorrow"))'}
  - {kind: second_round, lang: it, say: "Dai a Marco tutti i lavori in giardino", looked_up: [{list_chores: {}}, [{id: C40, area: giardino, person: Sara}, {id: C41, area: cucina, person: Sara}, {id: C42, area: bagno, person: Luca}, {id: C43, area: giardino, person: Luca}]], calls: [{assign_chore: {chore_id: C40, person: Marco}}, {assign_chore: {chore_id: C43, person: Marco}}]}
  - {kind: done, say: "mark C9 as done", looked_up: [{complete_chore: {chore_id: C9}}, {title: Bins, points_earned: 5}], reply: "Bins is ticked off, earning 5 points."}
  - {kind: done, lang: pt, say: "Mande o robô aspirar a cozinha", looked_up: [{start_robot: {room: kitchen}}, {status: cleaning, minutes_left: 18}], reply: "O robô está limpando a cozinha; faltam 18 minutos."}
  - {kind: change_of_mind, before: [["Put dusting down for Ava", {add_chore: {title: dusting, person: Ava}}, {id: A7}]], say: "wait, I don't want that on there after all", calls: [{delete_chore: {chore_id: A7}}]}
  - {kind: change_of_mind, before: [["Noah gets three euros a week", {set_allowance: {person: Noah, euros: 3}}, 3]], say: "make that five", calls: [{set_allowance: {person: Noah, euros: 5}}]}
  - {kind: change_of_mind, before: [["Dad has to wash the car", {add_chore: {title: wash the car, person: Dad}}, {id: C52}]], say: "no hang on, Mum should do it", calls: [{assign_chore: {chore_id: C52, person: Mum}}]}
  - {kind: change_of_mind, before: [["add mopping for Mia", {add_chore: {title: mopping, person: Mia}}, {id: C60}], ["and weeding for her too", {add_chore: {title: weeding, person: Mia}}, {id: C61}]], say: "That's too much, only keep the weeding", calls: [{delete_chore: {chore_id: C60}}]}
  - {kind: change_of_mind, context: {chores: [{id: C70, title: Upstairs bathroom}, {id: C71, title: Downstairs bathroom}]}, before: [["move the bathroom to tomorrow", {move_chore: {chore_id: C70, due: "2027-03-11"}}, 1]], say: "actually Sunday is better", calls: [{move_chore: {chore_id: C70, due: "2027-03-14"}}], written: 'move_chore(chore_id="C70", due=date("Sunday"))'}
  - {kind: change_of_mind, lang: de, before: [["Ben soll den Keller fegen", {add_chore: {title: Keller fegen, person: Ben}}, {id: C18}]], say: "Ach nee, streich das wieder", calls: [{delete_chore: {chore_id: C18}}]}
  - {kind: change_of_mind, lang: es, before: [["La paga de Inés, diez euros", {set_allowance: {person: Inés, euros: 10}}, 10]], say: "No, mejor solo siete", calls: [{set_allowance: {person: Inés, euros: 7}}]}
  - {kind: reply, before: [["add descale the kettle", "Who should do it?"]], say: "Grandpa", calls: [{add_chore: {title: ["descale the kettle", any], person: Grandpa}}]}
  - {kind: reply, lang: fr, before: [["Lance l'aspirateur", "Dans quelle pièce ?"]], say: "au salon", calls: [{start_robot: {room: lounge}}]}
  - {kind: unit, say: "little Finn gets 50 cents a week from now on", calls: [{set_allowance: {person: Finn, euros: 0.5}}], written: 'set_allowance(person="Finn", euros=convert(50, "cent", "euro"))'}
  - {kind: unit, lang: it, say: "Fai passare il robot in camera da letto per un'ora e mezza", calls: [{start_robot: {room: bedroom, minutes: 90}}], written: 'start_robot(room="bedroom", minutes=convert(1.5, "hour", "minute"))'}
  - {kind: everyday, say: "there's crumbs all over the kitchen floor, sort it out", calls: [{start_robot: {room: kitchen}}]}
  - {kind: everyday, say: "What's on Noah's plate?", calls: [{list_chores: {person: Noah}}]}
  - {kind: everyday, context: board, say: "washing up's finished, cross it off", calls: [{complete_chore: {chore_id: C1}}]}
  - {kind: everyday, context: board, say: "let Mum take the pup out instead of Ava", calls: [{assign_chore: {chore_id: C2, person: Mum}}]}
  - {kind: everyday, say: "Mia's earned a raise, six euros a week it is", calls: [{set_allowance: {person: Mia, euros: 6}}]}
  - {kind: everyday, lang: pt, say: "Sobrou para o Tiago lavar o carro, anota aí", calls: [{add_chore: {title: ["lavar o carro", any], person: Tiago}}]}
