// The conversation as the user sees it, folded from the server's messages.

const OUTCOMES = ["done", "failed", "undone", "unknown"];

export class Turns {
  byId = new Map();
  last;
  #emit;
  /** From the first copy on, an outcome in a later one is news. */
  #isFollowing = false;

  constructor(emit) {
    this.#emit = emit;
  }

  get isRunning() {
    return this.last?.status === "running";
  }

  /** Takes in the server's copy. A turn that the server no longer has stays, but can do nothing more. */
  restore(turns, results = {}) {
    const { isRunning } = this;
    const kept = new Set(turns.map(({ id }) => id));
    const gone = [...this.byId.values()].filter(({ id, isOver }) => !kept.has(id) && !isOver);
    for (const turn of [...gone.map((turn) => over(turn, isRunning)), ...turns]) {
      const before = this.byId.get(turn.id)?.steps ?? [];
      for (const step of turn.steps) if (step.id in results) step.result = results[step.id];
      this.put(turn);
      for (const step of this.#isFollowing ? turn.steps : []) {
        if (before.find(({ id }) => id === step.id)?.status !== step.status) this.#report(turn, step);
      }
    }
    this.#isFollowing = true;
  }

  put(turn) {
    const before = this.byId.get(turn.id);
    turn.thinking = before?.thinking;
    turn.steps = turn.steps.map((step) =>
      merged(
        before?.steps.find(({ id }) => id === step.id),
        step,
      ),
    );
    this.byId.set(turn.id, turn);
    if (!before || before === this.last) this.last = turn;
    this.#emit("change", { turn });
    this.#emit("turn", { turn });
  }

  /** For a message that adds to a turn. */
  take({ type, turnId, text, step, stepId, done, total }) {
    // After a yes, the running step belongs to the turn that asked.
    const hasTheStep = ({ steps }) => steps.some(({ id }) => id === stepId);
    const turn = stepId ? [...this.byId.values()].findLast(hasTheStep) : this.byId.get(turnId);
    const index = turn?.steps.findIndex(({ id }) => id === (stepId ?? step?.id));
    switch (turn && type) {
      case "agent_chunk":
        turn.reply += text;
        break;
      case "brui_thinking":
        turn.thinking = (turn.thinking ?? "") + text;
        break;
      case "brui_progress":
        turn.steps[index].progress = { done, total, text };
        break;
      case "brui_step":
        turn.steps[index < 0 ? turn.steps.length : index] = merged(turn.steps[index], step);
        this.#report(turn, step);
        break;
      default:
        return;
    }
    this.#emit("change", { turn });
  }

  #report(turn, step) {
    if (OUTCOMES.includes(step.status)) this.#emit("action", { action: { ...step, turnId: turn.id } });
  }
}

/** The server sends a result or a progress only once. */
function merged(before, step) {
  return { result: before?.result, progress: step.status === "running" ? before?.progress : undefined, ...step };
}

function over(turn, wasRunning) {
  const ends = { running: "unknown", pending: wasRunning ? "unknown" : "skipped" };
  const steps = turn.steps.map((step) => ({ ...step, status: ends[step.status] ?? step.status }));
  const status = turn.status === "running" ? "lost" : turn.status;
  return { ...turn, status, steps, question: undefined, options: undefined, undoable: false, isOver: true };
}
