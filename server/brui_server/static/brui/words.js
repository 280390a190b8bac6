// Everything that the sidebar says itself. A page may replace entries.

const LANGUAGES = { de: "de", es: "es", fr: "fr", it: "it", pt: "pt", no: "no", nb: "no", nn: "no" };

const english = {
  heading: "Assistant",
  welcome: "What would you like to do?",
  welcomeHint: "Type a sentence, or press the microphone and say it.",
  conversation: "Conversation",
  you: "You",
  open: "Open the assistant",
  collapse: "Hide the assistant",
  reset: "New conversation",
  quiet: "Mute spoken replies",
  message: "Message",
  mode: "Mode",
  Act: "Act",
  ActHint: "Say what to do…",
  Info: "Info",
  InfoHint: "Ask. Nothing will be changed…",
  microphone: "Microphone",
  mute: "Mute the microphone",
  level: "Microphone level",
  send: "Send",
  stop: "Stop",
  retry: "Try again",
  dismiss: "Dismiss",
  question: "Confirm before this runs",
  confirm: "Confirm",
  edit: "Edit",
  cancel: "Cancel",
  undo: "Undo",
  stopped: "Stopped",
  incomplete: "Not completed",
  lost: "The server lost this turn. It is not known whether it finished.",
  lapsed: "This question is no longer open.",
  repeat: "The same was done a moment ago.",
  sending: "Sending…",
  queued: "Waiting its turn",
  afterAnswer: "Goes after your answer",
  withdraw: "Take back",
  thoughts: "Reasoning",
  progress: "Progress",
  sources: "Sources",
  partOnly: "Only a part is shown.",
  more: "Show all",
  less: "Show less",
  yes: "yes",
  no: "no",
  pageText: "Read this page",
  pageTextHint: "Send this page's text with each sentence",

  // The card's form.
  add: "Add",
  remove: "Remove",
  required: "Fill this in.",
  notWhole: "Enter a whole number.",
  notJson: 'Write this as JSON, such as ["a", "b"].',

  // The connection.
  connecting: "Connecting",
  connected: "Connected",
  reconnecting: "Reconnecting",
  refused: "Not signed in",
  elsewhere: "In another tab",
  closed: "Disconnected",

  // The agent.
  offline: "Unavailable",
  idle: "Ready",
  listening: "Listening",
  thinking: "Thinking",
  acting: "Working",
  speaking: "Speaking",
  asking: "Waiting for your answer",

  // A step.
  pending: "Waiting",
  running: "Running",
  done: "Done",
  failed: "Failed",
  skipped: "Skipped",
  declined: "Cancelled",
  undone: "Undone",
  unknown: "Outcome unknown",

  serverLost: "The server cannot be reached. Trying again…",
  serverRefused: "The server did not let you in. Sign in, then try again.",
  takenOver: "This conversation went on in another tab.",
  takeBack: "Continue here",
  conversationEnded: "The earlier conversation has ended. This is a new one.",
  notLoaded: "A part of the assistant could not be loaded. Reload the page.",
  notSent: "Not sent, because there is no connection.",
  tooLong: "Not sent, because it is too long.",
  noContext: "This page could not pass on its state.",
  editing: "Speech is ignored while you edit. Confirm or cancel first.",
  microphoneRefused: "The microphone is blocked. Allow it in your browser's settings for this site, or type instead.",
  microphoneMissing: "No microphone was found. Connect one, or type instead.",
  microphoneInsecure: "The microphone only works on https pages. You can still type.",
  microphoneFailed: "The microphone could not be started. Another program may be using it.",
  microphoneCut: "The microphone is off, because the connection broke. Turn it on and say that again.",
};

export const words = { ...english };
export let language = "en";
/** Whose dates and numbers these are. */
export const reader = { locale: undefined };
let loaded = english;

/** Switches to a locale's language, or to English, and gives its code. What the page has replaced stays. */
export async function loadWords(locale) {
  const code = LANGUAGES[locale.toLowerCase().split("-")[0]];
  const next = code ? (await import(`./words/${code}.js`).catch(() => {}))?.default : undefined;
  for (const key in english) if (words[key] === loaded[key]) words[key] = (next ?? english)[key];
  loaded = next ?? english;
  reader.locale = /^[a-z]{2,3}(-[a-z]{2})?\b/i.exec(locale)?.[0];
  return (language = next ? code : "en");
}
