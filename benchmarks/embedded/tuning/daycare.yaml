instructions: You keep the daily log of a daycare.
tools:
  child_check_in: ["Record a child's arrival.", {child: "str: First name"}]
  child_check_out: ["Record a child's departure.", {child: str, "picked_up_by?": str}]
  log_nap: ["Record a nap.", {child: str, minutes: int}]
  log_meal: ["Record how much a child ate.", {child: str, meal: "breakfast|lunch|snack", eaten: "none|some|all"}]
  log_diaper: ["Record a diaper change.", {child: str, state: "wet|soiled|dry"}]
  plan_absence: ["Enter a day of absence.", {child: str, day: date}]
  get_roster: ["List a group's children and who is present.", {group: "bees|owls|foxes"}]
  log_bottle: ["Record a bottle feed.", {child: str, ml: int}]
cases:
  - {kind: everyday, say: "Milo's just been dropped off", calls: [{"child_check_in": {"child": "Milo"}}]}
  - {kind: everyday, say: "Ava is heading home now", calls: [{"child_check_out": {"child": "Ava"}}]}
  - {kind: everyday, say: "Theo was out like a light for fifty minutes", calls: [{"log_nap": {"child": "Theo", "minutes": 50}}]}
  - {kind: everyday, say: "Zoe cleared her plate at lunch", calls: [{"log_meal": {"child": "Zoe", "meal": "lunch", "eaten": "all"}}]}
  - {kind: everyday, say: "Kit wouldn't touch his breakfast", calls: [{"log_meal": {"child": "Kit", "meal": "breakfast", "eaten": "none"}}]}
  - {kind: everyday, say: "poopy nappy for Ivy", calls: [{"log_diaper": {"child": "Ivy", "state": "soiled"}}]}
  - {kind: everyday, say: "who have we got in the owls", calls: [{"get_roster": {"group": "owls"}}]}
  - {kind: everyday, say: "we won't be seeing Noah tomorrow", calls: [{"plan_absence": {"child": "Noah", "day": "2027-03-11"}}], written: "plan_absence(child=\"Noah\", day=date(\"tomorrow\"))"}
  - {kind: everyday, say: "Luna guzzled a hundred and twenty mils", calls: [{"log_bottle": {"child": "Luna", "ml": 120}}]}
  - {kind: everyday, lang: de, say: "Emil ist gerade gekommen", calls: [{"child_check_in": {"child": "Emil"}}]}
  - {kind: everyday, lang: fr, say: "Léa a dormi quarante minutes", calls: [{"log_nap": {"child": "Léa", "minutes": 40}}]}
  - {kind: everyday, lang: es, say: "Hugo se comió solo la mitad de la merienda", calls: [{"log_meal": {"child": "Hugo", "meal": "snack", "eaten": "some"}}]}
  - {kind: everyday, lang: it, say: "pannolino di Sara, solo pipì", calls: [{"log_diaper": {"child": "Sara", "state": "wet"}}]}
  - {kind: everyday, lang: pt, say: "o Davi mamou 90 ml", calls: [{"log_bottle": {"child": "Davi", "ml": 90}}]}
  - {kind: command, say: "Check out Finn, picked up by Carol Webb", calls: [{"child_check_out": {"child": "Finn", "picked_up_by": "Carol Webb"}}]}
  - {kind: lookup, say: "Check out everyone who's still here in the foxes", calls: [{"get_roster": {"group": "foxes"}}]}
  - {kind: lookup, lang: de, say: "Wer ist heute bei den Bienen da?", calls: [{"get_roster": {"group": "bees"}}]}
  - {kind: several, say: "Check in Max and Ruby", calls: [{"child_check_in": {"child": "Max"}}, {"child_check_in": {"child": "Ruby"}}]}
  - {kind: several, lang: es, say: "Apunta 30 minutos de siesta y un biberón de 150 ml para Leo", calls: [{"log_nap": {"child": "Leo", "minutes": 30}}, {"log_bottle": {"child": "Leo", "ml": 150}}]}
  - {kind: correction, say: "nap for Ella, thirty minutes, sorry, forty five", calls: [{"log_nap": {"child": "Ella", "minutes": 45}}]}
  - {kind: change_of_mind, before: [["Check out Owen", {"child_check_out": {"child": "Owen"}}]], say: "wait, he's staying after all, sign him back in", calls: [{"child_check_in": {"child": "Owen"}}]}
  - {kind: follow_up, lang: fr, before: [["Emma a tout mangé ce midi", {"log_meal": {"child": "Emma", "meal": "lunch", "eaten": "all"}}]], say: "pareil pour Jules", calls: [{"log_meal": {"child": "Jules", "meal": "lunch", "eaten": "all"}}]}
  - {kind: reply, before: [["Log a nap for Isla", "How long did she sleep?"]], say: "twenty minutes", calls: [{"log_nap": {"child": "Isla", "minutes": 20}}]}
  - {kind: reply, lang: it, before: [["Registra un ingresso", "Di quale bambino?"]], say: "Matteo", calls: [{"child_check_in": {"child": "Matteo"}}]}
  - {kind: second_round, looked_up: [{"get_roster": {"group": "bees"}}, [{"child": "Pia", "present": true}, {"child": "Lou", "present": false}, {"child": "Tim", "present": true}]], say: "Check out all the bees who are still here", calls: [{"child_check_out": {"child": "Pia"}}, {"child_check_out": {"child": "Tim"}}]}
  - {kind: second_round, looked_up: [{"get_roster": {"group": "owls"}}, [{"child": "Gus", "present": true}, {"child": "Nell", "present": false}]], say: "The last missing owl has arrived, check her in", calls: [{"child_check_in": {"child": "Nell"}}]}
  - {kind: date, say: "Put Amir down as away on March 22", calls: [{"plan_absence": {"child": "Amir", "day": "2027-03-22"}}], written: "plan_absence(child=\"Amir\", day=date(\"March 22\"))"}
  - {kind: date, lang: pt, say: "A Bia vai faltar na sexta", calls: [{"plan_absence": {"child": "Bia", "day": "2027-03-12"}}], written: "plan_absence(child=\"Bia\", day=date(\"Friday\"))"}
  - {kind: unit, say: "Rosa napped two hours", calls: [{"log_nap": {"child": "Rosa", "minutes": 120}}], written: "log_nap(child=\"Rosa\", minutes=convert(2, \"hour\", \"minute\"))"}
  - {kind: unit, say: "bottle for Eli, 0.2 litres", calls: [{"log_bottle": {"child": "Eli", "ml": 200}}], written: "log_bottle(child=\"Eli\", ml=convert(0.2, \"liter\", \"milliliter\"))"}
  - {kind: reason, say: "Check in Cleo, her dad couldn't find the tablet", calls: [{"child_check_in": {"child": "Cleo"}}]}
  - {kind: reason, say: "Log a dry diaper for Sam, the potty training is paying off", calls: [{"log_diaper": {"child": "Sam", "state": "dry"}}]}
  - {kind: report, say: "Jess already logged Theo's nap"}
  - {kind: report, lang: es, say: "Ya registré yo la salida de Hugo"}
  - {kind: prohibition, say: "Don't check Ava out, she's only in the garden"}
  - {kind: prohibition, lang: pt, say: "Não registres a sesta do Davi"}
  - {kind: opposite, say: "Delete Noah's absence for tomorrow"}
  - {kind: other_object, say: "Check me in for my flight to Dublin"}
  - {kind: later, lang: de, say: "Melde Emil automatisch jeden Morgen um acht an"}
  - {kind: retracted, say: "Check out Ruby, oh no, that's not her mum, forget it"}
  - {kind: missing, lang: fr, say: "Note un biberon pour Léa", reply: "Combien de millilitres Léa a-t-elle bus ?"}
  - {kind: wrong_id, looked_up: [{"get_roster": {"group": "foxes"}}, [{"child": "Tara", "present": true}, {"child": "Ned", "present": true}]], say: "Is Uma from the foxes here today?", reply: "Uma isn't on the foxes list."}
  - {kind: done, looked_up: [{"get_roster": {"group": "owls"}}, [{"child": "Gus", "present": false}]], say: "Check out any owls still here", reply: "None of the owls are still here."}
  - {kind: question, say: "Can a check-out say who picked the child up?", reply: "Yes, it can include who picked them up."}
  - {kind: chat, lang: it, say: "Che carini quando fanno il pisolino", reply: "Sono proprio teneri!"}
