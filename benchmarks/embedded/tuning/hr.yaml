instructions: You are the assistant of an HR portal for employees and managers.
tools:
  requestLeave: ["Request time off for yourself.", {firstDay: date, lastDay: date, "unpaid?": bool}]
  reportSick: ["Report yourself sick for a day.", {day: date}]
  getLeaveBalance: ["Your remaining vacation days.", {}]
  listRequests: ["List the leave requests of one of your reports.", {employee: str}]
  approveRequest: ["Approve a leave request.", {requestId: str}]
  logOvertime: ["Record your overtime.", {hours: float, "day?": "date: Default today"}]
  orderDocument: ["Get an HR document.", {document: "payslip|employment_certificate|tax_statement|contract_copy"}]
  enrollTraining: ["Sign up for a course.", {course: "first_aid|leadership|data_protection|fire_safety"}]
  updateProfile: ["Change your contact details.", {field: "phone|email|address", value: str}]
cases:
  - {kind: command, say: "request leave from April 6 to April 9", calls: [{requestLeave: {firstDay: "2027-04-06", lastDay: "2027-04-09"}}], written: 'requestLeave(firstDay=date("April 6"), lastDay=date("April 9"))'}
  - {kind: command, lang: fr, say: "Valide la demande LR-52", calls: [{approveRequest: {requestId: LR-52}}]}
  - {kind: everyday, say: "woke up with a fever, no way I'm making it in today", calls: [{reportSick: {day: "2027-03-10"}}], written: 'reportSick(day=date("today"))'}
  - {kind: everyday, say: "my landlord wants something official saying I work here", calls: [{orderDocument: {document: employment_certificate}}]}
  - {kind: everyday, lang: de, say: "Ich würd gern lernen, wie man Leute wiederbelebt, trag mich da ein", calls: [{enrollTraining: {course: first_aid}}]}
  - {kind: lookup, say: "how much holiday have I got left to burn", calls: [{getLeaveBalance: {}}]}
  - {kind: lookup, lang: it, say: "Approva le ferie di Chiara Bassi", calls: [{listRequests: {employee: Chiara Bassi}}]}
  - {kind: several, say: "grab my payslip and put me down for fire safety", calls: [{orderDocument: {document: payslip}}, {enrollTraining: {course: fire_safety}}]}
  - {kind: several, lang: es, say: "Dale el visto bueno a LR-14 y a LR-17", calls: [{approveRequest: {requestId: LR-14}}, {approveRequest: {requestId: LR-17}}]}
  - {kind: correction, say: "put down two hours overtime for yesterday no it was three", calls: [{logOvertime: {hours: 3, day: "2027-03-09"}}], written: 'logOvertime(hours=3, day=date("yesterday"))'}
  - {kind: correction, lang: pt, say: "Preciso do recibo de vencimento, aliás não, da cópia do contrato", calls: [{orderDocument: {document: contract_copy}}]}
  - {kind: change_of_mind, before: [["Change my email to jo.k@example.com", {updateProfile: {field: email, value: jo.k@example.com}}]], say: "hmm, I never check that one, use jo.kerr@example.com", calls: [{updateProfile: {field: email, value: jo.kerr@example.com}}]}
  - {kind: follow_up, before: [["I'm off sick today", {reportSick: {day: "2027-03-10"}}]], say: "tomorrow too, doctor's orders", calls: [{reportSick: {day: "2027-03-11"}}], written: 'reportSick(day=date("tomorrow"))'}
  - {kind: follow_up, before: [["What has Leo Marsh asked for?", {listRequests: {employee: Leo Marsh}}, [{id: LR-70, from: "2027-05-03", to: "2027-05-07", status: pending}]]], say: "fine by me, sign it off", calls: [{approveRequest: {requestId: LR-70}}]}
  - {kind: reply, lang: de, before: [["Ich möchte ab dem 3. Mai Urlaub", "Bis wann?"]], say: "bis einschließlich zum siebten", calls: [{requestLeave: {firstDay: "2027-05-03", lastDay: "2027-05-07"}}], written: 'requestLeave(firstDay=date("May 3"), lastDay=date("May 7"))'}
  - {kind: reply, before: [["I've moved, update my details", "What is your new address?"]], say: "14 Alder Row, Leeds", calls: [{updateProfile: {field: address, value: ["14 Alder Row, Leeds", "14 Alder Row Leeds"]}}]}
  - {kind: context, context: {inbox: [{id: LR-31, employee: Asha Rao, reason: wedding}, {id: LR-33, employee: Ken Ito, reason: moving house}]}, say: "say yes to the one who's getting married", calls: [{approveRequest: {requestId: LR-31}}]}
  - {kind: second_round, say: "okay whatever Dina Holt wants in June", looked_up: [{listRequests: {employee: Dina Holt}}, [{id: LR-81, from: "2027-06-01", to: "2027-06-04", status: pending}, {id: LR-82, from: "2027-08-09", to: "2027-08-20", status: pending}, {id: LR-84, from: "2027-06-21", to: "2027-06-22", status: pending}]], calls: [{approveRequest: {requestId: LR-81}}, {approveRequest: {requestId: LR-84}}]}
  - {kind: date, say: "I'd like Monday through Friday off next week", calls: [{requestLeave: {firstDay: "2027-03-15", lastDay: "2027-03-19"}}], written: 'requestLeave(firstDay=date("Monday next week"), lastDay=date("Friday next week"))'}
  - {kind: date, lang: fr, say: "Pose-moi un congé sans solde demain et après-demain", calls: [{requestLeave: {firstDay: "2027-03-11", lastDay: "2027-03-12", unpaid: true}}], written: 'requestLeave(firstDay=date("tomorrow"), lastDay=date("in 2 days"), unpaid=True)'}
  - {kind: unit, say: "log forty five minutes extra for this past Monday", calls: [{logOvertime: {hours: 0.75, day: "2027-03-08"}}], written: 'logOvertime(hours=convert(45, "minute", "hour"), day=date("last Monday"))'}
  - {kind: unit, lang: es, say: "Apúntame noventa minutos extra de ayer", calls: [{logOvertime: {hours: 1.5, day: "2027-03-09"}}], written: 'logOvertime(hours=convert(90, "minute", "hour"), day=date("yesterday"))'}
  - {kind: reason, say: "I've never managed anyone before so get me on the leadership course", calls: [{enrollTraining: {course: leadership}}]}
  - {kind: reason, say: "can't find my tax statement anywhere and the accountant's nagging, get me another", calls: [{orderDocument: {document: tax_statement}}]}
  - {kind: report, say: "Gareth approved LR-40 while I was away"}
  - {kind: report, lang: de, say: "Für heute hab ich mich schon selbst im Portal krankgemeldet"}
  - {kind: prohibition, lang: it, say: "Non approvare la LR-26 per nessun motivo"}
  - {kind: opposite, say: "turn down LR-45"}
  - {kind: opposite, lang: pt, say: "Tira o meu nome do curso de primeiros socorros"}
  - {kind: other_object, say: "approve purchase order PO-7781"}
  - {kind: other_object, say: "sign me up for the company five-a-side team"}
  - {kind: later, say: "from now on send me my payslip on the 28th of every month"}
  - {kind: missing, say: "I want to book some time off", reply: "What are your first and last days off?"}
  - {kind: missing, lang: fr, say: "J'ai changé de numéro de téléphone, mets-le à jour", reply: "Quel est ton nouveau numéro de téléphone ?"}
  - {kind: retracted, say: "book me off tomorrow, ah no, I've got the audit, scratch that"}
  - {kind: wrong_id, say: "approve Max Oduya's Christmas leave", looked_up: [{listRequests: {employee: Max Oduya}}, [{id: LR-91, from: "2027-04-12", to: "2027-04-14", status: pending}, {id: LR-93, from: "2027-07-05", to: "2027-07-16", status: pending}]], reply: "I couldn't find a Christmas leave request from Max Oduya."}
  - {kind: question, lang: es, say: "¿Cuántos días de vacaciones me quedan?", looked_up: [{getLeaveBalance: {}}, {days_left: 17}], reply: "Te quedan 17 días de vacaciones."}
  - {kind: done, say: "Sign off Bea Lund's holiday", looked_up: [{listRequests: {employee: Bea Lund}}, [{id: LR-60, status: approved}]], reply: "Bea Lund's request LR-60 is already approved."}
  - {kind: chat, lang: it, say: "Grazie mille, buona giornata", reply: "Prego, buona giornata anche a te!"}
  - {kind: unrelated, say: "why do cats purr"}
