instructions: "You run a three-storey townhouse."
tools:
  house_activate: ["Turn on lights and players, open covers. Not for locks.", {"entity_name?": "str: As in the overview", "area_name?": "str", "floor_name?": "str", "domain?": "light|cover|lock|player"}]
  house_deactivate: ["Turn off lights and players, close covers. Not for locks.", {"entity_name?": "str: As in the overview", "area_name?": "str", "floor_name?": "str", "domain?": "light|cover|lock|player"}]
  house_set_lock: ["Lock or unlock.", {"action": "lock|unlock", "entity_name?": "str: As in the overview", "area_name?": "str", "floor_name?": "str"}]
  house_query: ["Get details that the overview lacks.", {"entity_name?": "str: As in the overview", "area_name?": "str", "floor_name?": "str", "domain?": "light|cover|lock|player"}]
  house_adjust_light: ["Change brightness or warmth.", {"entity_name?": "str: As in the overview", "area_name?": "str", "floor_name?": "str", "brightness_pct?": "int", "kelvin?": "int"}]
  house_cover_position: ["Move a cover partway.", {"percent_open": "int", "entity_name?": "str: As in the overview", "area_name?": "str", "floor_name?": "str"}]
  house_heat_to: ["Set the heating.", {"degrees": "float", "entity_name?": "str: As in the overview", "area_name?": "str", "floor_name?": "str"}]
  house_media: ["Control playback.", {"action": "pause|resume|next|previous|mute", "entity_name?": "str: As in the overview", "area_name?": "str"}]
  house_media_volume: ["Set loudness.", {"volume": "int: 0-100", "entity_name?": "str: As in the overview", "area_name?": "str"}]
  house_vacuum_clean: ["Start vacuuming.", {"entity_name?": "str: As in the overview", "target_room?": "str: Only this room"}]
  house_vacuum_dock: ["Send the vacuum to its base.", {"entity_name?": "str: As in the overview"}]
  house_list_add: ["Put an entry on a list.", {"list": "groceries|chores", "entry": "str"}]
  house_list_read: ["Read a list.", {"list": "groceries|chores"}]
  house_timer_start: ["Start a timer.", {"hours?": "int", "minutes?": "int", "seconds?": "int", "title?": "str"}]
  house_timer_cancel: ["Cancel a timer.", {"title?": "str"}]
contexts:
  overview: "- name: Chandelier\n  domain: light\n  area: Dining Room\n  state: on\n- name: Wall Sconces\n  domain: light\n  area: Dining Room\n  state: off\n- name: Street Door\n  domain: lock\n  area: Entry\n  state: locked\n- name: Garage Gate\n  domain: cover\n  area: Garage\n  state: closed\n- name: Night Light\n  domain: light\n  area: Nursery\n  state: off\n- name: Blackout Curtain\n  domain: cover\n  area: Nursery\n  state: open\n- name: Study Speaker\n  domain: player\n  area: Study\n  state: playing\n- name: Study Thermostat\n  domain: thermostat\n  area: Study\n  state: 19\n- name: Alfred\n  domain: vacuum\n  area: Entry\n  state: docked\nfloors:\n  Ground: Entry, Garage, Dining Room\n  First: Study\n  Top: Nursery"
  casa: "- name: Lámpara de pie\n  domain: light\n  area: Salón\n  state: on\n- name: Persiana\n  domain: cover\n  area: Dormitorio\n  state: open\n- name: Puerta principal\n  domain: lock\n  area: Entrada\n  state: unlocked\n- name: Tele\n  domain: player\n  area: Salón\n  state: playing\n- name: Termostato\n  domain: thermostat\n  area: Salón\n  state: 20\n- name: Foco\n  domain: light\n  area: Cocina\n  state: off\nfloors:\n  Planta baja: Salón, Cocina, Entrada\n  Planta alta: Dormitorio"
cases:
  - {kind: everyday, context: overview, say: "Priya's outside, unlock the street door", calls: [{"house_set_lock": {"action": "unlock", "entity_name": "Street Door", "area_name": ["Entry", null]}}]}
  - {kind: everyday, context: overview, say: "pulling up now, open the garage gate", calls: [{"house_activate": {"entity_name": "Garage Gate", "area_name": ["Garage", null]}}]}
  - {kind: command, context: overview, say: "dining room lights off", calls: [{"house_deactivate": {"area_name": "Dining Room", "domain": "light"}}]}
  - {kind: command, context: overview, say: "ground floor lights on please", calls: [{"house_activate": {"floor_name": "Ground", "domain": "light"}}]}
  - {kind: several, context: overview, say: "nap time: close the blackout curtain and put the night light on", calls: [{"house_deactivate": {"entity_name": "Blackout Curtain", "area_name": ["Nursery", null]}}, {"house_activate": {"entity_name": "Night Light", "area_name": ["Nursery", null]}}]}
  - {kind: command, context: overview, say: "chandelier 2700 kelvin, forty percent", calls: [{"house_adjust_light": {"entity_name": "Chandelier", "area_name": ["Dining Room", null], "brightness_pct": 40, "kelvin": 2700}}]}
  - {kind: everyday, context: overview, say: "leave the blackout curtain just a quarter open", calls: [{"house_cover_position": {"percent_open": 25, "entity_name": "Blackout Curtain", "area_name": ["Nursery", null]}}]}
  - {kind: command, context: overview, say: "study thermostat 21", calls: [{"house_heat_to": {"degrees": 21, "entity_name": "Study Thermostat", "area_name": ["Study", null]}}]}
  - {kind: everyday, context: overview, say: "hold the music on the study speaker a sec", calls: [{"house_media": {"action": "pause", "entity_name": "Study Speaker", "area_name": ["Study", null]}}]}
  - {kind: command, context: overview, say: "study speaker previous track", calls: [{"house_media": {"action": "previous", "entity_name": "Study Speaker", "area_name": ["Study", null]}}]}
  - {kind: command, context: overview, say: "could you bring the study speaker down to ten", calls: [{"house_media_volume": {"volume": 10, "entity_name": "Study Speaker", "area_name": ["Study", null]}}]}
  - {kind: everyday, context: overview, say: "have Alfred do the dining room", calls: [{"house_vacuum_clean": {"entity_name": "Alfred", "target_room": "Dining Room"}}]}
  - {kind: change_of_mind, context: overview, before: [["start Alfred", {"house_vacuum_clean": {"entity_name": "Alfred"}}]], say: "actually no, send him home", calls: [{"house_vacuum_dock": {"entity_name": "Alfred"}}]}
  - {kind: several, context: overview, say: "add leeks and oat milk to groceries", calls: [{"house_list_add": {"list": "groceries", "entry": "leeks"}}, {"house_list_add": {"list": "groceries", "entry": "oat milk"}}]}
  - {kind: lookup, context: overview, say: "what chores are left", calls: [{"house_list_read": {"list": "chores"}}]}
  - {kind: lookup, context: overview, say: "how's Alfred's battery", calls: [{"house_query": {"entity_name": "Alfred", "area_name": ["Entry", null]}}]}
  - {kind: lookup, context: overview, say: "how bright is the chandelier set", calls: [{"house_query": {"entity_name": "Chandelier", "area_name": ["Dining Room", null]}}]}
  - {kind: command, context: overview, say: "25 minute timer called rice", calls: [{"house_timer_start": {"minutes": 25, "title": "rice"}}]}
  - {kind: everyday, context: overview, say: "scrap the laundry timer", calls: [{"house_timer_cancel": {"title": "laundry"}}]}
  - {kind: correction, context: overview, say: "sconces to 80, no, 65", calls: [{"house_adjust_light": {"entity_name": "Wall Sconces", "area_name": ["Dining Room", null], "brightness_pct": 65}}]}
  - {kind: follow_up, context: overview, before: [["unlock the street door", {"house_set_lock": {"action": "unlock", "entity_name": "Street Door"}}]], say: "lock it again", calls: [{"house_set_lock": {"action": "lock", "entity_name": "Street Door", "area_name": ["Entry", null]}}]}
  - {kind: second_round, context: overview, looked_up: [{"house_list_read": {"list": "groceries"}}, ["eggs", "flour"]], say: "put butter on groceries unless it's there already", calls: [{"house_list_add": {"list": "groceries", "entry": "butter"}}]}
  - {kind: reply, context: overview, before: [["change the study thermostat", "To what temperature?"]], say: "twenty", calls: [{"house_heat_to": {"degrees": 20, "entity_name": "Study Thermostat", "area_name": ["Study", null]}}]}
  - {kind: context, context: casa, say: "mute the TV", calls: [{"house_media": {"action": "mute", "entity_name": "Tele", "area_name": ["Salón", null]}}]}
  - {kind: command, context: overview, say: "wall sconces on", calls: [{"house_activate": {"entity_name": "Wall Sconces", "area_name": ["Dining Room", null]}}]}
  - {kind: everyday, context: overview, say: "that's enough chandelier for tonight", calls: [{"house_deactivate": {"entity_name": "Chandelier", "area_name": ["Dining Room", null]}}]}
  - {kind: command, lang: es, context: casa, say: "Baja la persiana del todo", calls: [{"house_deactivate": {"entity_name": "Persiana", "area_name": ["Dormitorio", null]}}]}
  - {kind: everyday, lang: es, context: casa, say: "Echa la llave a la puerta principal", calls: [{"house_set_lock": {"action": "lock", "entity_name": "Puerta principal", "area_name": ["Entrada", null]}}]}
  - {kind: command, lang: es, context: casa, say: "apaga las luces de la planta baja", calls: [{"house_deactivate": {"floor_name": "Planta baja", "domain": "light"}}]}
  - {kind: everyday, lang: es, context: casa, say: "Qué frío, sube el termostato a 22", calls: [{"house_heat_to": {"degrees": 22, "entity_name": "Termostato", "area_name": ["Salón", null]}}]}
  - {kind: command, lang: es, context: casa, say: "la tele a volumen quince", calls: [{"house_media_volume": {"volume": 15, "entity_name": "Tele", "area_name": ["Salón", null]}}]}
  - {kind: command, lang: de, context: overview, say: "Kronleuchter auf 20 Prozent dimmen", calls: [{"house_adjust_light": {"entity_name": "Chandelier", "area_name": ["Dining Room", null], "brightness_pct": 20}}]}
  - {kind: lookup, lang: de, context: overview, say: "Was steht auf der Einkaufsliste?", calls: [{"house_list_read": {"list": "groceries"}}]}
  - {kind: command, lang: fr, context: overview, say: "Renvoie Alfred à sa base", calls: [{"house_vacuum_dock": {"entity_name": "Alfred"}}]}
  - {kind: command, lang: fr, context: overview, say: "Ajoute des poireaux aux courses", calls: [{"house_list_add": {"list": "groceries", "entry": ["poireaux", "des poireaux"]}}]}
  - {kind: command, lang: it, context: overview, say: "Apri il cancello del garage", calls: [{"house_activate": {"entity_name": "Garage Gate", "area_name": ["Garage", null]}}]}
  - {kind: command, lang: it, context: overview, say: "Timer di tre minuti e venti secondi", calls: [{"house_timer_start": {"minutes": 3, "seconds": 20}}]}
  - {kind: command, lang: pt, context: overview, say: "Apaga as luzes da sala de jantar", calls: [{"house_deactivate": {"area_name": "Dining Room", "domain": "light"}}]}
  - {kind: command, lang: pt, context: overview, say: "Próxima música no Study Speaker", calls: [{"house_media": {"action": "next", "entity_name": "Study Speaker", "area_name": ["Study", null]}}]}
  - {kind: reason, context: overview, say: "baby's awake so the night light can go off", calls: [{"house_deactivate": {"entity_name": "Night Light", "area_name": ["Nursery", null]}}]}
  - {kind: prohibition, context: overview, say: "do not unlock the street door for anyone"}
  - {kind: opposite, context: overview, say: "take leeks off the grocery list"}
  - {kind: later, context: overview, say: "run Alfred every weekday at noon"}
  - {kind: question, context: overview, say: "is the street door locked?", reply: "Yes, the Street Door is locked."}
  - {kind: done, context: overview, looked_up: [{"house_list_read": {"list": "groceries"}}, ["eggs", "flour"]], say: "add eggs to groceries if they're not on it", reply: "Eggs are already on the grocery list."}
  - {kind: unrelated, context: overview, say: "who won the 1998 world cup"}
  - {kind: wrong_id, lang: es, context: casa, say: "Enciende la estufa del sótano", reply: "No encuentro ninguna estufa en el sótano."}
  - {kind: missing, lang: it, context: overview, say: "Aggiungi una cosa alla lista della spesa", reply: "Che cosa vuoi aggiungere?"}
  - {kind: report, lang: de, context: overview, say: "Das Garagentor hab ich vorhin selbst zugemacht"}
  - {kind: chat, lang: pt, context: overview, say: "Obrigado, boa noite", reply: "De nada, boa noite!"}
