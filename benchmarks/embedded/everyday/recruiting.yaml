instructions: You assist a recruiter in an applicant tracking system.
tools:
  ats_search_candidates: ["Search candidates by name, skill or stage. Returns ids.", {"name?": str, "skill?": str, "stage?": "applied|screening|onsite|final|hired"}]
  ats_move_stage: ["Move a candidate to a pipeline stage.", {candidate_id: int, stage: "applied|screening|onsite|final|hired"}]
  ats_reject: ["Reject a candidate.", {candidate_id: int, "send_email?": "bool: Send the rejection email"}]
  ats_schedule_interview: ["Schedule an interview.", {candidate_id: int, start: datetime, "duration_min?": "int: Minutes", "format?": "phone|video|in_person"}]
  ats_rate: ["Rate a candidate.", {candidate_id: int, stars: "int: 1 to 5"}]
  ats_add_note: ["Add a note to a candidate's profile.", {candidate_id: int, text: str}]
  ats_send_offer: ["Send a job offer.", {candidate_id: int, annual_salary: "int: Per year", "start_date?": date}]
  ats_request_references: ["Ask a candidate for references.", {candidate_id: int}]
  ats_publish_job: ["Publish a job opening.", {title: str, "remote?": bool}]
cases:
  - {kind: everyday, say: "We're going to pass on 318. Drop him the usual thanks-but-no-thanks email.", calls: [{ats_reject: {candidate_id: 318, send_email: true}}]}
  - {kind: everyday, say: "542 signed! she's officially one of us", calls: [{ats_move_stage: {candidate_id: 542, stage: hired}}]}
  - {kind: everyday, say: "have we got anybody on the books who knows their way around Kubernetes", calls: [{ats_search_candidates: {skill: Kubernetes}}]}
  - {kind: everyday, say: "Candidate 207 blew me away, full marks", calls: [{ats_rate: {candidate_id: 207, stars: 5}}]}
  - {kind: everyday, say: "Finance said yes, so let's put 72k on the table for 861", calls: [{ats_send_offer: {candidate_id: 861, annual_salary: 72000}}]}
  - {kind: everyday, say: "I'd like to get 436 on Zoom tomorrow at 11", calls: [{ats_schedule_interview: {candidate_id: 436, start: ["2027-03-11T11:00", "2027-03-11T11:00:00"], format: video}}]}
  - {kind: everyday, say: "before I forget, 159 has a three month notice period, get that on her file", calls: [{ats_add_note: {candidate_id: 159, text: any}}]}
  - {kind: everyday, say: "Can we get 674 to give us a couple of old bosses who'd vouch for him?", calls: [{ats_request_references: {candidate_id: 674}}]}
  - {kind: everyday, say: "Gloria's retiring so we need a new payroll specialist, get an ad up", calls: [{ats_publish_job: {title: [payroll specialist, Payroll Specialist]}}]}
  - {kind: everyday, say: "seven twenty three made it through to the last round", calls: [{ats_move_stage: {candidate_id: 723, stage: final}}]}
  - {kind: command, say: "Publish a remote opening titled Data Analyst.", calls: [{ats_publish_job: {title: Data Analyst, remote: true}}]}
  - {kind: lookup, say: "Give Wendell Abara four stars", calls: [{ats_search_candidates: {name: Wendell Abara}}]}
  - {kind: several, say: "3 stars for 290 and bump her to screening", calls: [{ats_rate: {candidate_id: 290, stars: 3}}, {ats_move_stage: {candidate_id: 290, stage: screening}}]}
  - {kind: second_round, say: "Turn down everyone in screening with under two years of experience", looked_up: [{ats_search_candidates: {stage: screening}}, [{id: 611, name: Lena Foss, years_experience: 1}, {id: 624, name: Omar Haddad, years_experience: 6}, {id: 637, name: Kit Brennan, years_experience: 0}]], calls: [{ats_reject: {candidate_id: 611}}, {ats_reject: {candidate_id: 637}}]}
  - {kind: unit, say: "Interview with 805 today at 3pm, block an hour and a half", calls: [{ats_schedule_interview: {candidate_id: 805, start: ["2027-03-10T15:00", "2027-03-10T15:00:00"], duration_min: 90}}]}
  - {kind: date, say: "Send 377 an offer at 54,000, starting on the first of next month", calls: [{ats_send_offer: {candidate_id: 377, annual_salary: 54000, start_date: "2027-04-01"}}]}
  - {kind: reason, say: "Reject 948 but no email, I told her on the phone", calls: [{ats_reject: {candidate_id: 948, send_email: false}}]}
  - {kind: follow_up, before: [["Ask 115 for references", {ats_request_references: {candidate_id: 115}}]], say: "might as well do 128 while you're at it", calls: [{ats_request_references: {candidate_id: 128}}]}
  - {kind: change_of_mind, before: [["Two stars for 463", {ats_rate: {candidate_id: 463, stars: 2}}]], say: "that was a bit harsh of me, one more", calls: [{ats_rate: {candidate_id: 463, stars: 3}}]}
  - {kind: reply, before: [["Get an offer out to 586", "What annual salary should it state?"]], say: "sixty eight thousand five hundred", calls: [{ats_send_offer: {candidate_id: 586, annual_salary: 68500}}]}
  - {kind: prohibition, say: "Whatever you do, don't reject 734, the CTO likes him"}
  - {kind: done, say: "Make sure Yara Molina is in the onsite stage", looked_up: [{ats_search_candidates: {name: Yara Molina}}, [{id: 252, name: Yara Molina, stage: onsite}]]}
  - {kind: question, say: "If I rated someone one star, would they be able to see it?"}
  - {kind: other_object, say: "reject Martin's expense claim for the careers fair"}
  - {kind: retracted, say: "Offer 399 sixty grand. Wait, no, hold off, the budget isn't signed."}
  - {kind: everyday, lang: de, say: "Mit Bewerber 481 wird das nichts, der ist raus", calls: [{ats_reject: {candidate_id: 481}}]}
  - {kind: date, lang: de, say: "Telefoninterview mit 226 übermorgen um halb elf", calls: [{ats_schedule_interview: {candidate_id: 226, start: ["2027-03-12T10:30", "2027-03-12T10:30:00"], format: phone}}]}
  - {kind: opposite, lang: de, say: "Nimm die Stellenanzeige für den Lagerleiter wieder offline"}
  - {kind: everyday, lang: fr, say: "Garde quelque part dans le dossier de la 653 qu'elle ne peut pas travailler le mercredi", calls: [{ats_add_note: {candidate_id: 653, text: any}}]}
  - {kind: correction, lang: fr, say: "envoie une offre au 912 à 45 000, pardon, 47 000 par an", calls: [{ats_send_offer: {candidate_id: 912, annual_salary: 47000}}]}
  - {kind: report, lang: fr, say: "Pour les références du 340, je m'en occupe moi-même cet après-midi."}
  - {kind: everyday, lang: es, say: "¿Quiénes siguen en pie en la ronda final?", calls: [{ats_search_candidates: {stage: final}}]}
  - {kind: everyday, lang: es, say: "el 178 flojito flojito, un dos y gracias", calls: [{ats_rate: {candidate_id: 178, stars: 2}}]}
  - {kind: unit, lang: es, say: "Mándale a la 529 una oferta de 3000 al mes, en doce pagas", calls: [{ats_send_offer: {candidate_id: 529, annual_salary: 36000}}]}
  - {kind: everyday, lang: it, say: "Facciamo venire la 764 qui in sede per due chiacchiere domani alle 16", calls: [{ats_schedule_interview: {candidate_id: 764, start: ["2027-03-11T16:00", "2027-03-11T16:00:00"], format: in_person}}]}
  - {kind: second_round, lang: it, say: "Chiedi le referenze a Ferraro, quella di Torino", looked_up: [{ats_search_candidates: {name: Ferraro}}, [{id: 831, name: Giulia Ferraro, city: Bari}, {id: 847, name: Elisa Ferraro, city: Torino}]], calls: [{ats_request_references: {candidate_id: 847}}]}
  - {kind: lookup, lang: it, say: "a che punto è la candidatura di Davide Lombardi", calls: [{ats_search_candidates: {name: Davide Lombardi}}]}
  - {kind: everyday, lang: pt, say: "Estamos precisando de um contador pra trabalhar de casa, bota a vaga no ar", calls: [{ats_publish_job: {title: [contador, Contador, accountant, Accountant], remote: true}}]}
  - {kind: command, lang: pt, say: "Mova o candidato 695 para a etapa de triagem.", calls: [{ats_move_stage: {candidate_id: 695, stage: screening}}]}
  - {kind: chat, lang: pt, say: "Bom dia! Os currículos deste ano estão ótimos, viu"}
