import { useChat } from "@ai-sdk/react";
import { DefaultChatTransport, isToolUIPart, lastAssistantMessageIsCompleteWithApprovalResponses } from "ai";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

const transport = new DefaultChatTransport({ api: "/assistant/v1/ai-sdk" });
const STATES = { "output-available": "done", "output-error": "not done", "output-denied": "declined" };

function App() {
  const { messages, sendMessage, addToolApprovalResponse, status, error } = useChat({
    transport,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const [items, setItems] = useState([]);
  const isBusy = status === "submitted" || status === "streaming";

  useEffect(() => {
    if (!isBusy) fetch("/items").then((response) => response.json()).then(setItems);
  }, [isBusy]);

  return (
    <>
      <section aria-label="Packing list">
        <h1>Packing list</h1>
        {items.length ? <ul>{items.map((item) => <li key={item}>{item}</li>)}</ul> : <p>Nothing yet.</p>}
      </section>
      <section aria-label="Assistant">
        <div role="log">
          {messages.map((message) => (
            <div key={message.id} className={message.role}>
              {message.parts.map((part, at) => (
                <Part key={at} part={part} answer={message === messages.at(-1) && addToolApprovalResponse} />
              ))}
            </div>
          ))}
        </div>
        {error && <p role="alert">{error.message}</p>}
        <form action={(form) => void sendMessage({ text: form.get("text") })}>
          <input name="text" aria-label="Message" placeholder="Add a passport" autoComplete="off" required />
          <button disabled={isBusy}>Send</button>
        </form>
      </section>
    </>
  );
}

function Part({ part, answer }) {
  if (part.type === "text") return <p>{part.text}</p>;
  if (!isToolUIPart(part)) return null;
  return (
    <p className="step">
      {part.title} {Object.values(part.input).join(", ")} <em>{STATES[part.state]}</em>
      {part.state === "approval-requested" && answer && (
        <>
          <button onClick={() => answer({ id: part.approval.id, approved: true })}>Yes</button>
          <button onClick={() => answer({ id: part.approval.id, approved: false })}>No</button>
        </>
      )}
    </p>
  );
}

createRoot(document.querySelector("main")).render(<App />);
