tools:
  cam_take_photo: ["Take a picture.", {"delay_s?": "int: Self-timer", "burst?": "int: Number of frames"}]
  cam_record: ["Start recording video.", {"resolution?": "720p|1080p|4k", "fps?": int}]
  cam_stop_recording: ["Stop the video.", {}]
  cam_set_exposure: ["Change exposure settings.", {"iso?": int, "f_number?": float, "shutter_ms?": float}]
  cam_set_flash: ["Set the flash mode.", {mode: "on|off|auto"}]
  cam_zoom: ["Set the zoom.", {factor: float}]
  cam_select_lens: ["Choose the camera.", {lens: "front|rear"}]
  cam_list_shots: ["List the files taken on a day.", {day: date}]
  cam_delete: ["Delete a file.", {file_id: str}]
  cam_protect: ["Protect a file against deletion.", {file_id: str}]
contexts:
  c: {viewing: IMG_204, recent: {IMG_202: heron, IMG_203: old bridge, IMG_204: lighthouse}, iso: 400, zoom: 2, battery: "63%"}
cases:
  - {kind: command, say: "record in 4k at sixty frames", calls: [{cam_record: {resolution: 4k, fps: 60}}]}
  - {kind: command, lang: de, say: "Blende 2,8 und ISO 800", calls: [{cam_set_exposure: {f_number: 2.8, iso: 800}}]}
  - {kind: command, lang: pt, say: "Tira uma rajada de oito fotos", calls: [{cam_take_photo: {burst: 8}}]}
  - {kind: everyday, say: "Give me ten seconds to run into the frame, then snap", calls: [{cam_take_photo: {delay_s: 10, burst: [1, null]}}]}
  - {kind: everyday, say: "flip it round, selfie time", calls: [{cam_select_lens: {lens: front}}]}
  - {kind: everyday, before: [["Start filming", {cam_record: {}}]], say: "aaand cut", calls: [{cam_stop_recording: {}}]}
  - {kind: everyday, lang: fr, say: "Pour le flash, décide tout seul quand il en faut", calls: [{cam_set_flash: {mode: auto}}]}
  - {kind: lookup, say: "What have I shot today?", calls: [{cam_list_shots: {day: "2027-03-10"}}], written: 'cam_list_shots(day=date("today"))'}
  - {kind: lookup, lang: it, say: "Cancella le foto mosse di ieri", calls: [{cam_list_shots: {day: "2027-03-09"}}], written: 'cam_list_shots(day=date("yesterday"))'}
  - {kind: several, say: "flash off zoom three x and shoot", calls: [{cam_set_flash: {mode: "off"}}, {cam_zoom: {factor: 3}}, {cam_take_photo: {burst: [1, null], delay_s: [0, null]}}]}
  - {kind: several, lang: es, say: "Cambia a la cámara trasera y graba en 1080p", calls: [{cam_select_lens: {lens: rear}}, {cam_record: {resolution: 1080p}}]}
  - {kind: correction, say: "ISO 3200, hmm, too grainy, 1600", calls: [{cam_set_exposure: {iso: 1600}}]}
  - {kind: change_of_mind, before: [["Turn the flash on", {cam_set_flash: {mode: "on"}}]], say: "actually I'd rather go without", calls: [{cam_set_flash: {mode: "off"}}]}
  - {kind: change_of_mind, lang: de, before: [["Mach ein Foto", {cam_take_photo: {}}, {file_id: IMG_310}]], say: "Oh je, das will ich doch nicht behalten", calls: [{cam_delete: {file_id: IMG_310}}]}
  - {kind: follow_up, context: c, before: [["Protect the heron", {cam_protect: {file_id: IMG_202}}]], say: "the bridge as well", calls: [{cam_protect: {file_id: IMG_203}}]}
  - {kind: reply, lang: fr, before: [["Zoome", "De combien ?"]], say: "cinq fois", calls: [{cam_zoom: {factor: 5}}]}
  - {kind: context, context: c, say: "trash this one", calls: [{cam_delete: {file_id: IMG_204}}]}
  - {kind: context, context: c, say: "Double the ISO", calls: [{cam_set_exposure: {iso: 800}}]}
  - {kind: second_round, say: "Protect today's videos", looked_up: [{cam_list_shots: {day: "2027-03-10"}}, [{id: F1, type: photo}, {id: F2, type: video}, {id: F3, type: photo}, {id: F4, type: video}]], calls: [{cam_protect: {file_id: F2}}, {cam_protect: {file_id: F4}}]}
  - {kind: second_round, lang: pt, say: "Apaga a foto desfocada de ontem", looked_up: [{cam_list_shots: {day: "2027-03-09"}}, [{id: F7, blurry: false}, {id: F8, blurry: true}]], calls: [{cam_delete: {file_id: F8}}]}
  - {kind: date, say: "show me the pics from three days ago", calls: [{cam_list_shots: {day: "2027-03-07"}}], written: 'cam_list_shots(day=date("3 days ago"))'}
  - {kind: date, lang: es, say: "¿Qué fotos saqué anteayer?", calls: [{cam_list_shots: {day: "2027-03-08"}}], written: 'cam_list_shots(day=date("2 days ago"))'}
  - {kind: unit, say: "Shutter at one 250th of a second", calls: [{cam_set_exposure: {shutter_ms: 4}}], written: 'cam_set_exposure(shutter_ms=convert(0.004, "second", "millisecond"))'}
  - {kind: unit, say: "photo with a half minute self timer", calls: [{cam_take_photo: {delay_s: 30, burst: [1, null]}}], written: 'cam_take_photo(delay_s=convert(0.5, "minute", "second"))'}
  - {kind: reason, say: "The museum doesn't allow flash, so kill it", calls: [{cam_set_flash: {mode: "off"}}]}
  - {kind: reason, context: c, say: "I'll never get that heron again, make sure it can't be erased", calls: [{cam_protect: {file_id: IMG_202}}]}
  - {kind: report, lang: it, say: "Ieri Paolo ha girato tutto in 4k a 30 fps"}
  - {kind: prohibition, say: "don't start recording yet, I'm not ready"}
  - {kind: opposite, context: c, say: "Take the protection off the bridge picture"}
  - {kind: opposite, lang: es, say: "Recupera el archivo IMG_150 que borré"}
  - {kind: other_object, context: c, say: "Delete my Instagram account"}
  - {kind: later, lang: de, say: "Mach jeden Abend bei Sonnenuntergang ein Foto"}
  - {kind: later, say: "start filming as soon as a bird lands on the feeder"}
  - {kind: missing, lang: pt, say: "Muda o zoom para outro valor", reply: "Para que valor de zoom?"}
  - {kind: retracted, context: c, say: "Delete the lighthouse, oh wait, no, it's the only one I have"}
  - {kind: wrong_id, say: "Delete today's picture of the dog", looked_up: [{cam_list_shots: {day: "2027-03-10"}}, [{id: F1, subject: tulips}, {id: F2, subject: tram}]], reply: "I can't find a dog picture among today's shots."}
  - {kind: unknown, lang: fr, say: "Si je montais à 6400 ISO, il y aurait beaucoup de bruit ?"}
  - {kind: done, say: "protect everything from yesterday", looked_up: [{cam_list_shots: {day: "2027-03-09"}}, [{id: F7, protected: true}, {id: F8, protected: true}]], reply: "Both files from yesterday are already protected."}
  - {kind: chat, context: c, say: "Wow, that came out sharp. Cheers!", reply: "Glad you like it!"}
  - {kind: unrelated, say: "When's the last train to Bristol?"}
