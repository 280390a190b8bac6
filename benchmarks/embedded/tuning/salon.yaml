instructions: You work the front desk of a hair salon.
tools:
  find_appointments: ["List a client's upcoming appointments.", {client: "str: Client name"}]
  free_slots: ["Show open times on a day.", {day: date, "stylist?": str}]
  book_appointment: ["Book a client in.", {client: str, service: cut|colour|blow_dry|beard_trim|manicure, start: datetime, "stylist?": str}]
  move_appointment: ["Reschedule an appointment.", {appointment_id: str, start: datetime}]
  cancel_appointment: ["Cancel an appointment.", {appointment_id: str, "waive_fee?": bool}]
  check_in: ["Mark the client of an appointment as arrived.", {appointment_id: str}]
  extend_appointment: ["Make an appointment longer.", {appointment_id: str, extra_minutes: int}]
  add_to_waitlist: ["Put a client on a day's waiting list.", {client: str, day: date}]
  send_reminder: ["Text the client a reminder right now.", {appointment_id: str}]
contexts:
  today: {selected: A32, appointments: [{id: A31, client: Nora Quist, time: "09:30", service: colour, stylist: Bea}, {id: A32, client: Tom Adeyemi, time: "10:15", service: cut, stylist: Luca}, {id: A33, client: Ines Varga, time: "13:00", service: manicure, stylist: Mei}]}
cases:
  - {kind: command, say: "Cancel appointment A58 and waive the fee", calls: [{cancel_appointment: {appointment_id: A58, waive_fee: true}}]}
  - {kind: command, lang: de, say: "Schick bitte für Termin A44 eine Erinnerung raus", calls: [{send_reminder: {appointment_id: A44}}]}
  - {kind: everyday, context: today, say: "nora just walked through the door", calls: [{check_in: {appointment_id: A31}}]}
  - {kind: everyday, say: "Squeeze Felix Brandt in at four this afternoon, his beard needs tidying up", calls: [{book_appointment: {client: Felix Brandt, service: beard_trim, start: ["2027-03-10T16:00", "2027-03-10T16:00:00"]}}], written: 'book_appointment(client="Felix Brandt", service="beard_trim", start=date("today", "16:00"))'}
  - {kind: everyday, lang: fr, context: today, say: "Ines ne pourra pas venir, libère son créneau", calls: [{cancel_appointment: {appointment_id: A33}}]}
  - {kind: lookup, say: "when's Priya Nair due in again?", calls: [{find_appointments: {client: Priya Nair}}]}
  - {kind: lookup, lang: es, say: "Anula la cita de Carmen Robles, por favor", calls: [{find_appointments: {client: Carmen Robles}}]}
  - {kind: lookup, say: "has Luca got any gaps tomorrow", calls: [{free_slots: {day: "2027-03-11", stylist: Luca}}], written: 'free_slots(day=date("tomorrow"), stylist="Luca")'}
  - {kind: several, say: "check in A12 and scrap A15", calls: [{check_in: {appointment_id: A12}}, {cancel_appointment: {appointment_id: A15}}]}
  - {kind: several, lang: it, say: "Metti Giulia Ferri e Sara Conti in lista d'attesa per domani", calls: [{add_to_waitlist: {client: Giulia Ferri, day: "2027-03-11"}}, {add_to_waitlist: {client: Sara Conti, day: "2027-03-11"}}], written: "add_to_waitlist(client=\"Giulia Ferri\", day=date(\"tomorrow\"))\nadd_to_waitlist(client=\"Sara Conti\", day=date(\"tomorrow\"))"}
  - {kind: correction, say: "give A27 another fifteen minutes no better make it twenty five", calls: [{extend_appointment: {appointment_id: A27, extra_minutes: 25}}]}
  - {kind: correction, lang: pt, say: "Manda um lembrete para a marcação A61, não, desculpa, para a A16", calls: [{send_reminder: {appointment_id: A16}}]}
  - {kind: change_of_mind, before: [["Book Hal Munro a cut tomorrow at 11", {book_appointment: {client: Hal Munro, service: cut, start: "2027-03-11T11:00"}}, {id: A70}]], say: "Ugh, he doesn't want it after all", calls: [{cancel_appointment: {appointment_id: A70}}]}
  - {kind: follow_up, before: [["What's open on March 12?", {free_slots: {day: "2027-03-12"}}, []]], say: "and the day after that?", calls: [{free_slots: {day: "2027-03-13"}}], written: 'free_slots(day=date("March 13"))'}
  - {kind: follow_up, lang: de, before: [["Setz Jana Wolf für morgen auf die Warteliste", {add_to_waitlist: {client: Jana Wolf, day: "2027-03-11"}}]], say: "Ole Petersen auch", calls: [{add_to_waitlist: {client: Ole Petersen, day: "2027-03-11"}}], written: 'add_to_waitlist(client="Ole Petersen", day=date("tomorrow"))'}
  - {kind: reply, before: [["Put Dana Kowal down for tomorrow at 2 pm", "What is she having done?"]], say: "just her nails", calls: [{book_appointment: {client: Dana Kowal, service: manicure, start: ["2027-03-11T14:00", "2027-03-11T14:00:00"]}}], written: 'book_appointment(client="Dana Kowal", service="manicure", start=date("tomorrow", "14:00"))'}
  - {kind: context, context: today, say: "Push this one back to noon", calls: [{move_appointment: {appointment_id: A32, start: ["2027-03-10T12:00", "2027-03-10T12:00:00"]}}], written: 'move_appointment(appointment_id="A32", start=date("today", "12:00"))'}
  - {kind: context, context: today, say: "Mei's client always forgets, ping her so she remembers to come", calls: [{send_reminder: {appointment_id: A33}}]}
  - {kind: second_round, say: "Drop all of Ruth Okafor's colour appointments", looked_up: [{find_appointments: {client: Ruth Okafor}}, [{id: A80, service: colour}, {id: A81, service: cut}, {id: A86, service: colour}]], calls: [{cancel_appointment: {appointment_id: A80}}, {cancel_appointment: {appointment_id: A86}}]}
  - {kind: date, say: "Could you shift A49 to this Saturday, quarter past ten in the morning?", calls: [{move_appointment: {appointment_id: A49, start: ["2027-03-13T10:15", "2027-03-13T10:15:00"]}}], written: 'move_appointment(appointment_id="A49", start=date("Saturday", "10:15"))'}
  - {kind: date, lang: fr, say: "Réserve un brushing pour Léa Morel après-demain à 17h30", calls: [{book_appointment: {client: Léa Morel, service: blow_dry, start: ["2027-03-12T17:30", "2027-03-12T17:30:00"]}}], written: 'book_appointment(client="Léa Morel", service="blow_dry", start=date("in 2 days", "17:30"))'}
  - {kind: unit, say: "A22 needs an extra hour and a half", calls: [{extend_appointment: {appointment_id: A22, extra_minutes: 90}}], written: 'extend_appointment(appointment_id="A22", extra_minutes=convert(1.5, "hour", "minute"))'}
  - {kind: unit, lang: es, say: "Alarga la cita A36 media hora", calls: [{extend_appointment: {appointment_id: A36, extra_minutes: 30}}], written: 'extend_appointment(appointment_id="A36", extra_minutes=convert(0.5, "hour", "minute"))'}
  - {kind: reason, say: "He never reads his email and I don't want another no-show, so text a reminder for A53", calls: [{send_reminder: {appointment_id: A53}}]}
  - {kind: report, context: today, say: "Luca already texted Tom a reminder from his own phone"}
  - {kind: report, lang: it, say: "L'appuntamento A40 lo sposto io più tardi, ci penso da sola"}
  - {kind: prohibition, lang: de, context: today, say: "Den Termin von Ines bloß nicht absagen"}
  - {kind: opposite, say: "Take Omar Haddad off tomorrow's waiting list"}
  - {kind: opposite, lang: fr, say: "Retire Chloé Petit de la liste d'attente de samedi"}
  - {kind: other_object, say: "Cancel our shampoo order, number S204"}
  - {kind: other_object, say: "book a plumber for tomorrow at 8, the back basin is leaking"}
  - {kind: later, say: "Send the reminder for A45 tonight at seven, not before"}
  - {kind: later, lang: pt, say: "Se a cliente não aparecer até às onze, cancela a marcação A19"}
  - {kind: missing, say: "Book Wendy Cho in for a colour", reply: "What day and time would Wendy Cho like?"}
  - {kind: retracted, say: "cancel A64 oh hang on no she's coming leave it"}
  - {kind: wrong_id, say: "Cancel Ben Ito's manicure", looked_up: [{find_appointments: {client: Ben Ito}}, [{id: A90, service: cut}, {id: A91, service: beard_trim}]], reply: "I couldn't find a manicure appointment for Ben Ito."}
  - {kind: question, context: today, say: "Who's doing Nora's colour this morning?", reply: "Bea is doing Nora's colour at 09:30."}
  - {kind: done, say: "Check Alma Reyes in", looked_up: [{find_appointments: {client: Alma Reyes}}, [{id: A29, start: "2027-03-10T09:30", status: checked_in}]], reply: "Alma Reyes is already checked in."}
  - {kind: chat, lang: es, say: "Gracias, qué mañana más tranquila llevamos", reply: "De nada, ¡que siga así!"}
  - {kind: unrelated, say: "How tall is Kilimanjaro?"}
