tools:
  scheduleRehearsal: ["Schedule one rehearsal.", {start: datetime, "room?": str}]
  cancelRehearsal: ["Cancel a rehearsal.", {rehearsalId: str}]
  listRehearsals: ["List the rehearsals on a day.", {day: date}]
  addSinger: ["Add a choir member.", {name: str, voice: "soprano|alto|tenor|bass"}]
  markAttendance: ["Record attendance at today's rehearsal.", {name: str, status: "present|late|absent"}]
  addPiece: ["Add a piece to the repertoire.", {title: str, "composer?": str}]
  playPitch: ["Play a reference note.", {note: "A|B|C|D|E|F|G", "seconds?": int}]
contexts:
  week: {selected: R4, rehearsals: [{id: R4, name: Tenor sectional, room: Crypt}, {id: R5, name: Dress rehearsal, room: Nave}]}
cases:
  - {kind: everyday, say: "Marta's home with a cold tonight", calls: [{"markAttendance": {"name": "Marta", "status": "absent"}}]}
  - {kind: everyday, say: "give us an A", calls: [{"playPitch": {"note": "A"}}]}
  - {kind: everyday, say: "we've got a new tenor, Felix Obi", calls: [{"addSinger": {"name": "Felix Obi", "voice": "tenor"}}]}
  - {kind: everyday, say: "Hugh crept in twenty minutes after we started", calls: [{"markAttendance": {"name": "Hugh", "status": "late"}}]}
  - {kind: everyday, say: "let's take on Locus iste this season", calls: [{"addPiece": {"title": "Locus iste"}}]}
  - {kind: everyday, say: "are we singing tomorrow?", calls: [{"listRehearsals": {"day": "2027-03-11"}}], written: "listRehearsals(day=date(\"tomorrow\"))"}
  - {kind: everyday, say: "R9 is off", calls: [{"cancelRehearsal": {"rehearsalId": "R9"}}]}
  - {kind: everyday, say: "tick off Priya, she's here", calls: [{"markAttendance": {"name": "Priya", "status": "present"}}]}
  - {kind: everyday, say: "get everyone together for a practice Saturday at ten in the morning", calls: [{"scheduleRehearsal": {"start": ["2027-03-13T10:00", "2027-03-13T10:00:00"]}}], written: "scheduleRehearsal(start=date(\"Saturday\", \"10:00\"))"}
  - {kind: everyday, lang: de, say: "Uwe fehlt heute", calls: [{"markAttendance": {"name": "Uwe", "status": "absent"}}]}
  - {kind: everyday, lang: fr, say: "donne-nous un sol", calls: [{"playPitch": {"note": "G"}}]}
  - {kind: everyday, lang: es, say: "Lola Vega se une a las contraltos", calls: [{"addSinger": {"name": "Lola Vega", "voice": "alto"}}]}
  - {kind: everyday, lang: it, say: "la prova R12 salta", calls: [{"cancelRehearsal": {"rehearsalId": "R12"}}]}
  - {kind: everyday, lang: pt, say: "o Tiago chegou atrasado", calls: [{"markAttendance": {"name": "Tiago", "status": "late"}}]}
  - {kind: everyday, say: "Ubi caritas goes in our folder from now on", calls: [{"addPiece": {"title": "Ubi caritas"}}]}
  - {kind: command, say: "Add Cantique by Fauré to the repertoire", calls: [{"addPiece": {"title": "Cantique", "composer": "Fauré"}}]}
  - {kind: lookup, say: "Cancel Friday's rehearsal", calls: [{"listRehearsals": {"day": "2027-03-12"}}], written: "listRehearsals(day=date(\"Friday\"))"}
  - {kind: lookup, lang: it, say: "Che prove ci sono domenica?", calls: [{"listRehearsals": {"day": "2027-03-14"}}], written: "listRehearsals(day=date(\"Sunday\"))"}
  - {kind: several, say: "Jo is here, Ben is absent", calls: [{"markAttendance": {"name": "Jo", "status": "present"}}, {"markAttendance": {"name": "Ben", "status": "absent"}}]}
  - {kind: correction, lang: de, say: "Nimm Eva Stein als Sopran auf, nein, als Alt", calls: [{"addSinger": {"name": "Eva Stein", "voice": "alto"}}]}
  - {kind: change_of_mind, before: [["Ruth is absent", {"markAttendance": {"name": "Ruth", "status": "absent"}}]], say: "hang on, she's just walked in, make that late", calls: [{"markAttendance": {"name": "Ruth", "status": "late"}}]}
  - {kind: follow_up, before: [["Play an F", {"playPitch": {"note": "F"}}]], say: "and now a D", calls: [{"playPitch": {"note": "D"}}]}
  - {kind: reply, lang: fr, before: [["Inscris Paul Roux", "Dans quel pupitre ?"]], say: "chez les basses", calls: [{"addSinger": {"name": "Paul Roux", "voice": "bass"}}]}
  - {kind: context, context: week, say: "scrap the dress rehearsal", calls: [{"cancelRehearsal": {"rehearsalId": "R5"}}]}
  - {kind: context, lang: es, context: week, say: "cancela este", calls: [{"cancelRehearsal": {"rehearsalId": "R4"}}]}
  - {kind: second_round, looked_up: [{"listRehearsals": {"day": "2027-03-11"}}, [{"id": "R20", "time": "10:00"}, {"id": "R21", "time": "19:00"}]], say: "Cancel tomorrow's evening rehearsal", calls: [{"cancelRehearsal": {"rehearsalId": "R21"}}]}
  - {kind: second_round, looked_up: [{"listRehearsals": {"day": "2027-03-14"}}, [{"id": "R30"}, {"id": "R31"}]], say: "Call off all of Sunday's rehearsals", calls: [{"cancelRehearsal": {"rehearsalId": "R30"}}, {"cancelRehearsal": {"rehearsalId": "R31"}}]}
  - {kind: date, say: "Rehearsal on April 2 at 7pm in the Vestry", calls: [{"scheduleRehearsal": {"start": ["2027-04-02T19:00", "2027-04-02T19:00:00"], "room": ["Vestry", "the Vestry"]}}], written: "scheduleRehearsal(start=date(\"April 2\", \"19:00\"), room=\"Vestry\")"}
  - {kind: date, lang: pt, say: "Marca um ensaio para amanhã às 20h", calls: [{"scheduleRehearsal": {"start": ["2027-03-11T20:00", "2027-03-11T20:00:00"]}}], written: "scheduleRehearsal(start=date(\"tomorrow\", \"20:00\"))"}
  - {kind: unit, say: "Hold a C for half a minute", calls: [{"playPitch": {"note": "C", "seconds": 30}}], written: "playPitch(note=\"C\", seconds=convert(0.5, \"minute\", \"second\"))"}
  - {kind: reason, say: "The heating isn't working, cancel R15", calls: [{"cancelRehearsal": {"rehearsalId": "R15"}}]}
  - {kind: reason, say: "Play an E, the altos can't find it", calls: [{"playPitch": {"note": "E"}}]}
  - {kind: report, say: "Our director added Locus iste to the repertoire last week"}
  - {kind: report, lang: fr, say: "Je vais annuler la répétition R9 moi-même"}
  - {kind: prohibition, say: "Don't mark Marta absent"}
  - {kind: prohibition, lang: it, say: "Non cancellare la prova R12"}
  - {kind: opposite, say: "Remove Felix Obi from the choir"}
  - {kind: opposite, lang: de, say: "Streich Ave verum aus dem Repertoire"}
  - {kind: other_object, say: "Cancel the coach to the festival"}
  - {kind: later, lang: es, say: "Si llueve el sábado, cancela el ensayo R7"}
  - {kind: retracted, say: "Add Sam Wu as a bass, actually no, he hasn't auditioned"}
  - {kind: missing, lang: pt, say: "Adiciona a Inês Melo ao coro", reply: "Qual é o naipe da Inês Melo?"}
  - {kind: question, context: week, say: "Where's the dress rehearsal?", reply: "It's in the Nave."}
  - {kind: done, looked_up: [{"listRehearsals": {"day": "2027-03-15"}}, []], say: "Cancel Monday's rehearsal", reply: "There is no rehearsal on Monday."}
  - {kind: unknown, say: "How much is the choir membership fee?"}
