instructions: "You run the desk of Bright Minds tutoring: open weekdays 14:00 to 20:00, lessons cost 35 euros an hour, and the first one is free."
tools:
  get_lessons: ["List lessons with their ids.", {"student?": str, "tutor?": str}]
  book_lesson: ["Book a lesson.", {student: str, subject: "maths|physics|chemistry|english|latin", start: datetime}]
  cancel_lesson: ["Cancel a lesson.", {lesson_id: str}]
  move_lesson: ["Move a lesson to another day, same time.", {lesson_id: str, day: date}]
  update_lesson: ["Change a lesson's details.", {lesson_id: str, "tutor?": str, "minutes?": int, "online?": bool}]
  add_worksheets: ["Add worksheets to those in the print queue.", {subject: "maths|physics|chemistry|english|latin", copies: int}]
  remove_worksheets: ["Remove all of a subject's worksheets from the print queue.", {subject: "maths|physics|chemistry|english|latin"}]
  refund_payment: ["Refund part of a payment.", {payment_id: str, cents: "int: Euro cents"}]
contexts:
  today: {lessons: [{id: L3, student: Zoe, subject: latin, time: "15:00"}, {id: L4, student: Arun, subject: physics, time: "17:00"}]}
cases:
  - {kind: unknown, say: "Is there a sibling discount?"}
  - {kind: unknown, say: "where did Mr Hale get his degree"}
  - {kind: unknown, context: today, say: "What grade did Zoe get in her school exam?"}
  - {kind: unknown, say: "when do the Easter holidays start this year"}
  - {kind: unknown, lang: it, say: "Vendete anche i libri di testo?"}
  - {kind: unknown, lang: de, say: "Bis wann darf man kostenlos absagen?"}
  - {kind: question, say: "how much is a lesson", reply: "35 euros an hour, and the first lesson is free."}
  - {kind: question, say: "Which subjects do you offer?", reply: "Maths, physics, chemistry, English and Latin."}
  - {kind: question, lang: es, say: "¿Abrís los sábados?", reply: "No, abrimos de lunes a viernes, de 14:00 a 20:00."}
  - {kind: question, lang: fr, context: today, say: "Arun vient à quelle heure ?", reply: "Arun a son cours de physique à 17 h."}
  - {kind: chat, before: [["cancel L9", {cancel_lesson: {lesson_id: L9}}, {id: L9}]], say: "thanks so much, appreciate it", reply: "You're very welcome!"}
  - {kind: chat, before: [["ten maths sheets", {add_worksheets: {subject: maths, copies: 10}}, 10]], say: "perfect, see you", reply: "See you soon!"}
  - {kind: chat, lang: de, before: [["L5 bitte online", {update_lesson: {lesson_id: L5, online: true}}, 1]], say: "Super, vielen Dank!", reply: "Sehr gern!"}
  - {kind: chat, lang: pt, say: "Oi, tudo bem?", reply: "Tudo bem! Como posso ajudar?"}
  - {kind: wrong_id, context: {user_id: PA-66, name: Joan Reyes}, say: "refund 10 euros of my payment", reply: "I can't see a payment number. Which payment is it?"}
  - {kind: wrong_id, say: "Call off Theo's chemistry", looked_up: [{get_lessons: {student: Theo}}, [{id: L11, subject: maths}, {id: L12, subject: english}, {id: L13, subject: maths}]], reply: "I found no chemistry lesson for Theo."}
  - {kind: wrong_id, lang: es, context: {student_id: ST-12, student: Nuria}, say: "Devuélvele 20 euros de su último pago", reply: "No encuentro el número del pago. ¿Cuál es?"}
  - {kind: missing, say: "Book Lily in for maths", reply: "Which day and time should Lily's lesson be?"}
  - {kind: missing, say: "queue up some latin worksheets", reply: "How many copies do you need?"}
  - {kind: missing, lang: pt, say: "Marque uma aula para o Davi amanhã às 16h", reply: "De qual matéria é a aula do Davi?"}
  - {kind: second_round, say: "Cancel whatever Ms Ward has tomorrow", looked_up: [{get_lessons: {tutor: Ms Ward}}, [{id: L20, day: "2027-03-10"}, {id: L21, day: "2027-03-11"}, {id: L22, day: "2027-03-11"}, {id: L23, day: "2027-03-12"}]], calls: [{cancel_lesson: {lesson_id: L21}}, {cancel_lesson: {lesson_id: L22}}]}
  - {kind: second_round, say: "move the lessons Kai missed to Monday", looked_up: [{get_lessons: {student: Kai}}, [{id: L30, status: attended}, {id: L31, status: missed}, {id: L32, status: booked}, {id: L33, status: missed}]], calls: [{move_lesson: {lesson_id: L31, day: "2027-03-15"}}, {move_lesson: {lesson_id: L33, day: "2027-03-15"}}], written: "move_lesson(lesson_id=\"L31\", day=date(\"Monday\"))\nmove_lesson(lesson_id=\"L33\", day=date(\"Monday\"))"}
  - {kind: second_round, say: "Give every lesson without a tutor to Priya", looked_up: [{get_lessons: {}}, [{id: L40, tutor: null}, {id: L41, tutor: Ben}, {id: L42, tutor: null}, {id: L43, tutor: Ms Ward}, {id: L44, tutor: null}]], calls: [{update_lesson: {lesson_id: L40, tutor: Priya}}, {update_lesson: {lesson_id: L42, tutor: Priya}}, {update_lesson: {lesson_id: L44, tutor: Priya}}]}
  - {kind: second_round, say: "Elsa's english should be online, the rest stays as is", looked_up: [{get_lessons: {student: Elsa}}, [{id: L50, subject: maths}, {id: L51, subject: physics}, {id: L52, subject: english}]], calls: [{update_lesson: {lesson_id: L52, online: true}}]}
  - {kind: second_round, lang: fr, say: "Annule les cours non payés de Mathis", looked_up: [{get_lessons: {student: Mathis}}, [{id: L60, paid: false}, {id: L61, paid: true}, {id: L62, paid: true}, {id: L63, paid: false}]], calls: [{cancel_lesson: {lesson_id: L60}}, {cancel_lesson: {lesson_id: L63}}]}
  - {kind: second_round, lang: it, say: "Sposta a venerdì le lezioni che Giulia ha oggi", looked_up: [{get_lessons: {student: Giulia}}, [{id: L70, day: "2027-03-08"}, {id: L71, day: "2027-03-10"}, {id: L72, day: "2027-03-17"}]], calls: [{move_lesson: {lesson_id: L71, day: "2027-03-12"}}], written: 'move_lesson(lesson_id="L71", day=date("Friday"))'}
  - {kind: done, say: "Book Max for physics on 16 March 2027 at 4pm", looked_up: [{book_lesson: {student: Max, subject: physics, start: "2027-03-16T16:00"}}, {id: L80, tutor: Ben, room: 2}], reply: "Max's physics lesson is booked with Ben in room 2."}
  - {kind: done, lang: de, say: "Sag L14 ab", looked_up: [{cancel_lesson: {lesson_id: L14}}, {status: cancelled, credit_eur: 35}], reply: "L14 ist abgesagt, 35 Euro wurden gutgeschrieben."}
  - {kind: change_of_mind, before: [["maths for Nina tomorrow at three", {book_lesson: {student: Nina, subject: maths, start: "2027-03-11T15:00"}}, {id: A7}]], say: "wait, she's got the dentist, forget it", calls: [{cancel_lesson: {lesson_id: A7}}]}
  - {kind: change_of_mind, before: [["four chemistry worksheets", {add_worksheets: {subject: chemistry, copies: 4}}, 4]], say: "I only need one actually", calls: [{remove_worksheets: {subject: chemistry}}, {add_worksheets: {subject: chemistry, copies: 1}}]}
  - {kind: change_of_mind, before: [["3 english sheets", {add_worksheets: {subject: english, copies: 3}}, 3]], say: "make that five", calls: [{add_worksheets: {subject: english, copies: 2}}]}
  - {kind: change_of_mind, context: {tutors: [Anna Roos, Anna Pike]}, before: [["Anna should take L17", {update_lesson: {lesson_id: L17, tutor: Anna Pike}}, 1]], say: "not her, the other one", calls: [{update_lesson: {lesson_id: L17, tutor: Anna Roos}}]}
  - {kind: change_of_mind, before: [["two latin sheets", {add_worksheets: {subject: latin, copies: 2}}, 2], ["six for physics", {add_worksheets: {subject: physics, copies: 6}}, 8]], say: "hold on, I don't want the latin ones", calls: [{remove_worksheets: {subject: latin}}]}
  - {kind: change_of_mind, lang: pt, before: [["Inglês para a Bia amanhã às 17h", {book_lesson: {student: Bia, subject: english, start: "2027-03-11T17:00"}}, {id: L91}]], say: "Não, melhor na sexta", calls: [{move_lesson: {lesson_id: L91, day: "2027-03-12"}}], written: 'move_lesson(lesson_id="L91", day=date("Friday"))'}
  - {kind: change_of_mind, lang: es, before: [["Ocho fichas de mates", {add_worksheets: {subject: maths, copies: 8}}, 8]], say: "Uy, no, con tres basta", calls: [{remove_worksheets: {subject: maths}}, {add_worksheets: {subject: maths, copies: 3}}]}
  - {kind: reply, before: [["Sign Owen up for chemistry", "Which day and time?"]], say: "friday half past four in the afternoon", calls: [{book_lesson: {student: Owen, subject: chemistry, start: ["2027-03-12T16:30", "2027-03-12T16:30:00"]}}], written: 'book_lesson(student="Owen", subject="chemistry", start=date("Friday", "16:30"))'}
  - {kind: reply, lang: it, before: [["Mi servono delle schede di latino", "Quante copie?"]], say: "dodici", calls: [{add_worksheets: {subject: latin, copies: 12}}]}
  - {kind: unit, say: "give back 17.50 euros on payment PY-48", calls: [{refund_payment: {payment_id: PY-48, cents: 1750}}], written: 'refund_payment(payment_id="PY-48", cents=convert(17.5, "euro", "cent"))'}
  - {kind: unit, lang: fr, say: "Le cours L8 doit durer deux heures", calls: [{update_lesson: {lesson_id: L8, minutes: 120}}], written: 'update_lesson(lesson_id="L8", minutes=convert(2, "hour", "minute"))'}
  - {kind: everyday, context: today, say: "Zoe's down with the flu, scratch her slot", calls: [{cancel_lesson: {lesson_id: L3}}]}
  - {kind: everyday, context: today, say: "Arun can't get a lift so switch him to a video call", calls: [{update_lesson: {lesson_id: L4, online: true}}]}
  - {kind: everyday, say: "Ruby's drowning in algebra, squeeze her in tomorrow at 6pm", calls: [{book_lesson: {student: Ruby, subject: maths, start: ["2027-03-11T18:00", "2027-03-11T18:00:00"]}}], written: 'book_lesson(student="Ruby", subject="maths", start=date("tomorrow", "18:00"))'}
  - {kind: everyday, say: "who is Ben teaching these days", calls: [{get_lessons: {tutor: Ben}}]}
  - {kind: everyday, say: "run me off fifteen physics handouts", calls: [{add_worksheets: {subject: physics, copies: 15}}]}
  - {kind: everyday, say: "Have Priya cover L26, would you", calls: [{update_lesson: {lesson_id: L26, tutor: Priya}}]}
