tools:
  physics.kinetic_energy: ["Kinetic energy of a moving body.", {mass_kg: float, speed_m_s: float}]
  physics.free_fall_time: ["Time to fall from a height.", {height_m: float, "gravity?": "float: m/s2, Earth if absent"}]
  chem.molarity: ["Molar concentration of a solution.", {moles: float, volume_l: float}]
  finance.compound_interest: ["Future value of a deposit.", {principal: float, rate_percent: float, years: float, "compounding?": "yearly|quarterly|monthly"}]
  finance.loan_payment: ["Monthly payment of a loan.", {amount: float, rate_percent: float, months: int}]
  finance.exchange_rate: ["Look up an exchange rate.", {base: "str: ISO code", quote: "str: ISO code", "day?": "date: Latest if absent"}]
  finance.saved_offers: ["List the user's saved loan offers and their terms.", {}]
  stats.binomial: ["Probability of exactly k successes in n trials.", {n: int, k: int, p: "float: 0 to 1"}]
  stats.z_score: ["Standard score of a value.", {value: float, mean: float, sd: float}]
contexts:
  w: {worksheet: {cart: {mass_kg: 12, speed_m_s: 3}, flask_A: {moles: 0.4, volume_l: 2}, exam: {mean: 64, sd: 8}}}
cases:
  - {kind: command, say: "KE of 70 kg at 9 m/s", calls: [{physics.kinetic_energy: {mass_kg: 70, speed_m_s: 9}}]}
  - {kind: command, lang: de, say: "Welche Molarität haben 0,3 Mol in 1,5 Litern?", calls: [{chem.molarity: {moles: 0.3, volume_l: 1.5}}]}
  - {kind: command, say: "future value of 8000 at 4.2% over 6 years, compounded quarterly", calls: [{finance.compound_interest: {principal: 8000, rate_percent: 4.2, years: 6, compounding: quarterly}}]}
  - {kind: everyday, say: "If I drop a pebble off a 45 metre bridge, how long till the splash?", calls: [{physics.free_fall_time: {height_m: 45, gravity: [9.81, 9.8, null]}}]}
  - {kind: everyday, say: "what are the odds of getting exactly seven heads out of ten flips of a fair coin", calls: [{stats.binomial: {n: 10, k: 7, p: 0.5}}]}
  - {kind: everyday, lang: fr, say: "J'emprunte 15000 euros à 5 % sur 48 mois, ça me fait combien par mois ?", calls: [{finance.loan_payment: {amount: 15000, rate_percent: 5, months: 48}}]}
  - {kind: lookup, say: "How many yen does a euro buy?", calls: [{finance.exchange_rate: {base: EUR, quote: JPY, day: ["2027-03-10", null]}}]}
  - {kind: lookup, lang: pt, say: "Que propostas de empréstimo eu guardei?", calls: [{finance.saved_offers: {}}]}
  - {kind: several, say: "Fall time from 10 m and from 80 m please", calls: [{physics.free_fall_time: {height_m: 10, gravity: [9.81, 9.8, null]}}, {physics.free_fall_time: {height_m: 80, gravity: [9.81, 9.8, null]}}]}
  - {kind: several, lang: es, say: "Puntuación z de 130 y de 85, con media 100 y desviación 15", calls: [{stats.z_score: {value: 130, mean: 100, sd: 15}}, {stats.z_score: {value: 85, mean: 100, sd: 15}}]}
  - {kind: correction, say: "concentration of two moles in four litres sorry five litres", calls: [{chem.molarity: {moles: 2, volume_l: 5}}]}
  - {kind: correction, lang: it, say: "Energia cinetica di 6 kg a 12 m/s, anzi a 14", calls: [{physics.kinetic_energy: {mass_kg: 6, speed_m_s: 14}}]}
  - {kind: change_of_mind, before: [["Payment on 9000 at 7% over 36 months", {finance.loan_payment: {amount: 9000, rate_percent: 7, months: 36}}, {payment: 277.89}]], say: "Ouch. I'd only borrow 6000 then.", calls: [{finance.loan_payment: {amount: 6000, rate_percent: 7, months: 36}}]}
  - {kind: follow_up, lang: de, before: [["Wie lange fällt ein Stein aus 20 Metern?", {physics.free_fall_time: {height_m: 20}}, {seconds: 2.02}]], say: "Und auf dem Mond, mit 1,62?", calls: [{physics.free_fall_time: {height_m: 20, gravity: 1.62}}]}
  - {kind: reply, before: [["What will 2500 grow to in 10 years?", "At what interest rate?"]], say: "three and a half percent", calls: [{finance.compound_interest: {principal: 2500, rate_percent: 3.5, years: 10, compounding: [yearly, null]}}]}
  - {kind: context, context: w, say: "I got 78 on the exam, how many standard deviations up is that?", calls: [{stats.z_score: {value: 78, mean: 64, sd: 8}}]}
  - {kind: context, lang: fr, context: w, say: "Quelle est la concentration de la fiole A ?", calls: [{chem.molarity: {moles: 0.4, volume_l: 2}}]}
  - {kind: second_round, say: "What would I pay a month on my saved Norbank offer?", looked_up: [{finance.saved_offers: {}}, [{bank: Lumo, amount: 20000, rate_percent: 6.1, months: 60}, {bank: Norbank, amount: 18000, rate_percent: 5.4, months: 48}]], calls: [{finance.loan_payment: {amount: 18000, rate_percent: 5.4, months: 48}}]}
  - {kind: date, say: "GBP to USD as of two days ago", calls: [{finance.exchange_rate: {base: GBP, quote: USD, day: "2027-03-08"}}], written: 'finance.exchange_rate(base="GBP", quote="USD", day=date("2 days ago"))'}
  - {kind: date, lang: it, say: "Quanti franchi svizzeri valeva un euro ieri?", calls: [{finance.exchange_rate: {base: EUR, quote: CHF, day: "2027-03-09"}}], written: 'finance.exchange_rate(base="EUR", quote="CHF", day=date("yesterday"))'}
  - {kind: unit, say: "How much energy does a 1.2 tonne car carry at 72 km/h?", calls: [{physics.kinetic_energy: {mass_kg: 1200, speed_m_s: 20}}], written: 'physics.kinetic_energy(mass_kg=convert(1.2, "tonne", "kilogram"), speed_m_s=convert(72, "kilometer/hour", "meter/second"))'}
  - {kind: unit, say: "mortgage of 250k, 3.9 percent, 25 years, monthly cost?", calls: [{finance.loan_payment: {amount: 250000, rate_percent: 3.9, months: 300}}], written: 'finance.loan_payment(amount=250000, rate_percent=3.9, months=convert(25, "year", "month"))'}
  - {kind: unit, lang: pt, say: "Qual a molaridade de 0,05 mol em 250 ml?", calls: [{chem.molarity: {moles: 0.05, volume_l: 0.25}}], written: 'chem.molarity(moles=0.05, volume_l=convert(250, "milliliter", "liter"))'}
  - {kind: unit, say: "Each part has a 4% chance of being faulty. Chance of exactly 2 duds in a box of 30?", calls: [{stats.binomial: {n: 30, k: 2, p: 0.04}}]}
  - {kind: reason, say: "I don't trust my lab partner's maths, so redo the z-score for 5.9 with mean 5.2 and sd 0.35", calls: [{stats.z_score: {value: 5.9, mean: 5.2, sd: 0.35}}]}
  - {kind: reason, context: w, say: "Never mind the flask, I just need the cart's kinetic energy", calls: [{physics.kinetic_energy: {mass_kg: 12, speed_m_s: 3}}]}
  - {kind: report, say: "The bank already worked out the payment for 12000 at 6% over 24 months"}
  - {kind: prohibition, lang: es, say: "No calcules la energía de los 4 kg a 10 m/s, quiero hacerlo yo"}
  - {kind: opposite, say: "Which raw score has a z of 1.5 when the mean is 50 and the sd 10?"}
  - {kind: other_object, say: "What's the momentum of a 5 kg ball at 8 m/s?"}
  - {kind: other_object, lang: de, say: "Wie hoch ist die Poisson-Wahrscheinlichkeit für genau 3 Anrufe bei einem Mittel von 5?"}
  - {kind: other_object, lang: fr, say: "Amortissement linéaire d'une machine de 20000 euros sur 5 ans ?"}
  - {kind: later, say: "tell me the EUR to USD rate every morning at eight"}
  - {kind: missing, lang: it, say: "Quant'è la rata mensile di un prestito da 10000 euro?", reply: "Con quale tasso e per quanti mesi?"}
  - {kind: retracted, say: "fall time from 60 metres, ah no need, it's in the back of the book"}
  - {kind: wrong_id, context: w, say: "Molarity of flask C?", reply: "I can't find flask C on the worksheet, only flask A."}
  - {kind: unknown, say: "What does a negative z-score mean?"}
  - {kind: done, say: "Work out the payments for my saved offers", looked_up: [{finance.saved_offers: {}}, []], reply: "You have no saved loan offers."}
  - {kind: chat, lang: pt, say: "Valeu, agora a física faz sentido", reply: "De nada, fico feliz em ajudar!"}
  - {kind: unrelated, say: "Recommend a good heist film"}
