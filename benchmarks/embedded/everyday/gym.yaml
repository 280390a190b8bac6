instructions: You assist the staff at a gym's front desk.
tools:
  search_members: ["Find members by name. Returns member numbers.", {name: str}]
  check_in: ["Record a member's visit.", {member_no: int}]
  sell_day_pass: ["Sell day passes to non-members.", {"quantity?": "int: Default 1", "payment?": "cash|card"}]
  freeze_membership: ["Suspend a membership and its billing.", {member_no: int, weeks: "int: Duration in weeks"}]
  change_plan: ["Switch a member to another plan.", {member_no: int, plan: "basic|premium|student|family"}]
  book_class: ["Enroll a member in a class.", {member_no: int, class_type: "yoga|spinning|pilates|boxing|zumba", date: date}]
  get_class_schedule: ["List the classes on a day.", {date: date}]
  assign_locker: ["Assign a locker to a member.", {member_no: int, locker: "int: Locker number"}]
  report_equipment_fault: ["Open a repair ticket for a machine.", {machine: "treadmill|rower|bike|elliptical|leg_press", "details?": str}]
cases:
  - {kind: everyday, say: "4417 just walked in, forgot her card again", calls: [{check_in: {member_no: 4417}}]}
  - {kind: everyday, say: "got three tourists here who only want to train today theyre paying cash", calls: [{sell_day_pass: {quantity: 3, payment: cash}}]}
  - {kind: everyday, say: "Member 2093 has done his knee in and doesn't want to be charged for the next six weeks.", calls: [{freeze_membership: {member_no: 2093, weeks: 6}}]}
  - {kind: everyday, say: "The rowing machine is making a horrible grinding noise, somebody needs to come and look at it", calls: [{report_equipment_fault: {machine: rower, details: [any, null]}}]}
  - {kind: everyday, say: "7750 showed me her uni ID, so she should be on the student rate", calls: [{change_plan: {member_no: 7750, plan: student}}]}
  - {kind: everyday, say: "save a mat for 3182 at yoga tomorrow", calls: [{book_class: {member_no: 3182, class_type: yoga, date: "2027-03-11"}}]}
  - {kind: everyday, say: "Lady on the phone is asking what we've got on this Saturday", calls: [{get_class_schedule: {date: "2027-03-13"}}]}
  - {kind: everyday, say: "member 5608 can have locker forty two", calls: [{assign_locker: {member_no: 5608, locker: 42}}]}
  - {kind: everyday, say: "Walk-in, not a member, just the one workout. He's got his Visa out.", calls: [{sell_day_pass: {quantity: [1, null], payment: card}}]}
  - {kind: everyday, say: "ok so I talked 1264 into it in the end, he's going premium", calls: [{change_plan: {member_no: 1264, plan: premium}}]}
  - {kind: command, say: "Freeze membership 8831 for 3 weeks.", calls: [{freeze_membership: {member_no: 8831, weeks: 3}}]}
  - {kind: lookup, say: "Tamsin Okoro's here but doesn't know her number, can you sign her in?", calls: [{search_members: {name: [Tamsin Okoro, Okoro]}}]}
  - {kind: several, say: "Sign 6045 in and give him locker 17", calls: [{check_in: {member_no: 6045}}, {assign_locker: {member_no: 6045, locker: 17}}]}
  - {kind: correction, say: "put 2980 down for pilates today, sorry no, boxing", calls: [{book_class: {member_no: 2980, class_type: boxing, date: "2027-03-10"}}]}
  - {kind: change_of_mind, before: [["Move 3371 to premium", {change_plan: {member_no: 3371, plan: premium}}]], say: "Ah, he's just seen the price. Basic will do him.", calls: [{change_plan: {member_no: 3371, plan: basic}}]}
  - {kind: follow_up, before: [["Spinning tomorrow for 4102", {book_class: {member_no: 4102, class_type: spinning, date: "2027-03-11"}}]], say: "and her sister, 4103", calls: [{book_class: {member_no: 4103, class_type: spinning, date: "2027-03-11"}}]}
  - {kind: reply, before: [["9016 wants to put his membership on hold", "For how many weeks?"]], say: "eight he reckons", calls: [{freeze_membership: {member_no: 9016, weeks: 8}}]}
  - {kind: second_round, say: "Check in Mr Halvorsen, the one on the family plan", looked_up: [{search_members: {name: Halvorsen}}, [{member_no: 1507, name: Per Halvorsen, plan: basic}, {member_no: 6622, name: Anders Halvorsen, plan: family}]], calls: [{check_in: {member_no: 6622}}]}
  - {kind: date, say: "Zumba for 5239, a week from tomorrow", calls: [{book_class: {member_no: 5239, class_type: zumba, date: "2027-03-18"}}]}
  - {kind: unit, say: "pause 7184 for twenty eight days", calls: [{freeze_membership: {member_no: 7184, weeks: 4}}]}
  - {kind: report, say: "Darren already logged the broken treadmill on the early shift"}
  - {kind: prohibition, say: "Don't move 2457 to premium, she hasn't made up her mind."}
  - {kind: opposite, say: "Take 3904 off tomorrow's boxing list"}
  - {kind: later, say: "check 6718 in automatically every morning at seven"}
  - {kind: chat, say: "Phew, that was some morning rush. Cheers for the help"}
  - {kind: everyday, lang: de, say: "Die Beinpresse klemmt schon wieder, da muss ein Techniker ran", calls: [{report_equipment_fault: {machine: leg_press, details: [any, null]}}]}
  - {kind: reason, lang: de, say: "Stell 4826 auf Basic um, die Sauna nutzt er sowieso nie.", calls: [{change_plan: {member_no: 4826, plan: basic}}]}
  - {kind: missing, lang: de, say: "Kannst du mal einen Spind vergeben?"}
  - {kind: everyday, lang: fr, say: "L'adhérente 3559 part cinq semaines au Canada et ne veut pas payer pendant ce temps-là", calls: [{freeze_membership: {member_no: 3559, weeks: 5}}]}
  - {kind: date, lang: fr, say: "inscris le 8270 au pilates après-demain", calls: [{book_class: {member_no: 8270, class_type: pilates, date: "2027-03-12"}}]}
  - {kind: question, lang: fr, say: "En théorie, si on suspend un abonnement, ça repousse la date de fin ?"}
  - {kind: everyday, lang: es, say: "Al socio 1938 le apetece ponerse los guantes mañana, hazle hueco en boxeo", calls: [{book_class: {member_no: 1938, class_type: boxing, date: "2027-03-11"}}]}
  - {kind: lookup, lang: es, say: "¿Qué número de socia tiene Nuria Belmonte?", calls: [{search_members: {name: Nuria Belmonte}}]}
  - {kind: unrelated, lang: es, say: "¿quién ganó anoche el partido del Betis?"}
  - {kind: everyday, lang: it, say: "stamattina cosa c'è in programma in sala corsi", calls: [{get_class_schedule: {date: "2027-03-10"}}]}
  - {kind: everyday, lang: it, say: "Il socio 7405 da oggi lascia la sua roba nell'armadietto 9, segnalo a suo nome", calls: [{assign_locker: {member_no: 7405, locker: 9}}]}
  - {kind: correction, lang: it, say: "Quattro ingressi giornalieri, anzi cinque, con carta", calls: [{sell_day_pass: {quantity: 5, payment: card}}]}
  - {kind: everyday, lang: pt, say: "O aluno 2671 agora vai trazer a esposa e os filhos, quer ficar no familiar", calls: [{change_plan: {member_no: 2671, plan: family}}]}
  - {kind: several, lang: pt, say: "marca a entrada do 5113 e da 9842", calls: [{check_in: {member_no: 5113}}, {check_in: {member_no: 9842}}]}
  - {kind: follow_up, lang: pt, before: [["Que aulas tem amanhã?", {get_class_schedule: {date: "2027-03-11"}}, [{class_type: yoga, time: "18:00"}]]], say: "E no domingo?", calls: [{get_class_schedule: {date: "2027-03-14"}}]}
