// What a user reads of a form's tool. A model wrote the translations.

import { language } from "../words.js";

const WORDS = {
  en: {
    fill: "Fill in the form",
    submit: "Fill in and submit the form",
    filled: "Filled in: {result.filled}. Nothing was submitted.",
    gone: "That is no longer on the page.",
    refused: "The page does not take that value.",
    edited: "This has been changed since.",
    invalid: "This is missing or not valid, so nothing was submitted.",
  },
  de: {
    fill: "Formular ausfüllen",
    submit: "Formular ausfüllen und absenden",
    filled: "Ausgefüllt: {result.filled}. Nichts wurde abgesendet.",
    gone: "Das ist nicht mehr auf der Seite.",
    refused: "Die Seite nimmt diesen Wert nicht an.",
    edited: "Das wurde inzwischen geändert.",
    invalid: "Das fehlt oder ist ungültig, daher wurde nichts abgesendet.",
  },
  fr: {
    fill: "Remplir le formulaire",
    submit: "Remplir et envoyer le formulaire",
    filled: "Rempli : {result.filled}. Rien n'a été envoyé.",
    gone: "Ce n'est plus sur la page.",
    refused: "La page n'accepte pas cette valeur.",
    edited: "Cela a été modifié depuis.",
    invalid: "Cette valeur manque ou n'est pas valide, donc rien n'a été envoyé.",
  },
  es: {
    fill: "Rellenar el formulario",
    submit: "Rellenar y enviar el formulario",
    filled: "Rellenado: {result.filled}. No se ha enviado nada.",
    gone: "Eso ya no está en la página.",
    refused: "La página no acepta ese valor.",
    edited: "Esto ha cambiado desde entonces.",
    invalid: "Falta o no es válido, así que no se ha enviado nada.",
  },
  it: {
    fill: "Compilare il modulo",
    submit: "Compilare e inviare il modulo",
    filled: "Compilato: {result.filled}. Non è stato inviato nulla.",
    gone: "Non è più sulla pagina.",
    refused: "La pagina non accetta questo valore.",
    edited: "Nel frattempo è stato modificato.",
    invalid: "Manca o non è valido, quindi non è stato inviato nulla.",
  },
  pt: {
    fill: "Preencher o formulário",
    submit: "Preencher e enviar o formulário",
    filled: "Preenchido: {result.filled}. Nada foi enviado.",
    gone: "Isso já não está na página.",
    refused: "A página não aceita esse valor.",
    edited: "Isto foi alterado entretanto.",
    invalid: "Está em falta ou não é válido, por isso nada foi enviado.",
  },
  no: {
    fill: "Fyll ut skjemaet",
    submit: "Fyll ut og send skjemaet",
    filled: "Fylt ut: {result.filled}. Ingenting ble sendt.",
    gone: "Det er ikke lenger på siden.",
    refused: "Siden godtar ikke den verdien.",
    edited: "Dette er endret i mellomtiden.",
    invalid: "Dette mangler eller er ugyldig, så ingenting ble sendt.",
  },
};

export const say = (key) => WORDS[language][key];
