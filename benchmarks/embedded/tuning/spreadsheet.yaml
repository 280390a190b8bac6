tools:
  set_cell: ["Write a value into a cell.", {cell: "str: A1 notation", value: str}]
  format_range: ["Format cells.", {range: "str: A cell or a range such as A1:C9", "bold?": bool, "fill?": red|yellow|green|blue, "number_format?": currency|percent|date}]
  sort_by_column: ["Sort the active sheet.", {column: "str: Column letter", order: asc|desc}]
  delete_row: ["Delete one row.", {row: int}]
  hide_columns: ["Hide columns.", {columns: "str[]: Column letters"}]
  set_column_width: ["Resize a column.", {column: "str: Column letter", mm: float}]
  find_rows: ["Find the rows that contain a text.", {text: str}]
  add_sheet: ["Add a worksheet.", {name: str}]
  share_workbook: ["Give someone access now.", {email: str, role: viewer|editor, "expires?": date}]
contexts:
  open: {sheet: Budget, selection: "C2:C14", headers: {A: Item, B: Supplier, C: Cost, D: Due, E: Notes}, rows: 14}
cases:
  - {kind: command, say: "Sort by column F, descending", calls: [{sort_by_column: {column: F, order: desc}}]}
  - {kind: command, lang: es, say: "Escribe Pendiente en la celda D7", calls: [{set_cell: {cell: D7, value: Pendiente}}]}
  - {kind: everyday, say: "let ravi@example.com have a look but not touch anything", calls: [{share_workbook: {email: ravi@example.com, role: viewer}}]}
  - {kind: everyday, say: "I could do with a fresh tab, call it Forecast", calls: [{add_sheet: {name: Forecast}}]}
  - {kind: everyday, lang: de, say: "Zeile zwölf ist Quatsch, weg damit", calls: [{delete_row: {row: 12}}]}
  - {kind: lookup, say: "does Brightwell show up anywhere in here", calls: [{find_rows: {text: Brightwell}}]}
  - {kind: lookup, lang: fr, say: "Supprime la ligne où il y a Dupuis", calls: [{find_rows: {text: Dupuis}}]}
  - {kind: several, say: "Put Total in A20 and make that cell bold", calls: [{set_cell: {cell: A20, value: Total}}, {format_range: {range: A20, bold: true}}]}
  - {kind: several, lang: it, say: "Crea due fogli nuovi, Entrate e Uscite", calls: [{add_sheet: {name: Entrate}}, {add_sheet: {name: Uscite}}]}
  - {kind: correction, say: "colour B2 to B9 red no wait yellow", calls: [{format_range: {range: "B2:B9", fill: yellow}}]}
  - {kind: correction, lang: pt, say: "Apaga a linha 8, quer dizer, a 18", calls: [{delete_row: {row: 18}}]}
  - {kind: change_of_mind, before: [["Bold A1:F1", {format_range: {range: "A1:F1", bold: true}}]], say: "nah that looks awful, take it off again", calls: [{format_range: {range: "A1:F1", bold: false}}]}
  - {kind: follow_up, before: [["Sort on B from A to Z", {sort_by_column: {column: B, order: asc}}]], say: "now the other way round", calls: [{sort_by_column: {column: B, order: desc}}]}
  - {kind: follow_up, lang: fr, before: [["Mets G4 en vert", {format_range: {range: G4, fill: green}}]], say: "pareil pour G9", calls: [{format_range: {range: G9, fill: green}}]}
  - {kind: reply, before: [["Share this with lou@example.com", "As a viewer or an editor?"]], say: "she has to be able to change the numbers", calls: [{share_workbook: {email: lou@example.com, role: editor}}]}
  - {kind: context, context: open, say: "show these as money", calls: [{format_range: {range: "C2:C14", number_format: currency}}]}
  - {kind: context, context: open, say: "Priciest stuff at the top, please", calls: [{sort_by_column: {column: C, order: desc}}]}
  - {kind: context, lang: de, context: open, say: "Blende die Spalte mit den Notizen aus", calls: [{hide_columns: {columns: [[E]]}}]}
  - {kind: second_round, say: "Remove the Norco row that's marked void", looked_up: [{find_rows: {text: Norco}}, [{row: 4, cells: [Norco, 310, paid]}, {row: 9, cells: [Norco, 75, void]}, {row: 11, cells: [Norco, 120, open]}]], calls: [{delete_row: {row: 9}}]}
  - {kind: date, say: "Give audit@example.com read-only access, expiring two weeks from today", calls: [{share_workbook: {email: audit@example.com, role: viewer, expires: "2027-03-24"}}], written: 'share_workbook(email="audit@example.com", role="viewer", expires=date("in 2 weeks"))'}
  - {kind: unit, say: "column D four and a half centimetres wide", calls: [{set_column_width: {column: D, mm: 45}}], written: 'set_column_width(column="D", mm=convert(4.5, "centimeter", "millimeter"))'}
  - {kind: unit, lang: es, say: "Deja la columna A con 6 cm de ancho", calls: [{set_column_width: {column: A, mm: 60}}], written: 'set_column_width(column="A", mm=convert(6, "centimeter", "millimeter"))'}
  - {kind: reason, say: "The client shouldn't see our margins on the projector, so hide G and H", calls: [{hide_columns: {columns: [[G, H]]}}]}
  - {kind: reason, say: "I didn't have the invoice when I typed that, B6 should be 840", calls: [{set_cell: {cell: B6, value: "840"}}]}
  - {kind: report, say: "Kim sorted it by column C before she left"}
  - {kind: report, lang: de, say: "Zeile 5 lösche ich nachher selbst"}
  - {kind: prohibition, lang: pt, say: "Não partilhes isto com rui@example.com"}
  - {kind: opposite, say: "Unhide columns J and K"}
  - {kind: opposite, lang: it, say: "Elimina il foglio Bozza"}
  - {kind: other_object, say: "delete chart 2"}
  - {kind: other_object, lang: es, say: "Oculta la barra de herramientas"}
  - {kind: later, say: "Every Monday morning re-sort this by column A ascending"}
  - {kind: missing, say: "Share the workbook with my accountant as an editor", reply: "What's your accountant's email address?"}
  - {kind: missing, lang: fr, say: "Change la largeur de la colonne B", reply: "Quelle largeur faut-il pour la colonne B ?"}
  - {kind: retracted, say: "get rid of row 3 actually no I still need that"}
  - {kind: wrong_id, say: "Delete the Halden row for December", looked_up: [{find_rows: {text: Halden}}, [{row: 2, cells: [Halden, January]}, {row: 7, cells: [Halden, February]}]], reply: "I couldn't find a Halden row for December."}
  - {kind: unknown, say: "If I deleted a row, would the formulas below it break?"}
  - {kind: done, say: "Take out any row with TEST123 in it", looked_up: [{find_rows: {text: TEST123}}, []], reply: "No row contains TEST123."}
  - {kind: chat, say: "Oh that's so much easier to read, thank you", reply: "You're welcome!"}
  - {kind: unrelated, say: "is it going to rain in Leeds"}
