import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { Toast } from 'radix-ui';
import { create } from 'zustand';
import './toasts.css';

interface Message {
  readonly id: number;
  readonly text: string;
  readonly failed?: boolean;
  readonly action?: { readonly label: string; readonly run: () => unknown };
}

const MAX_SHOWN = 3;
const useMessages = create<{ messages: readonly Message[] }>(() => ({ messages: [] }));
let lastId = 0;

function show(message: Omit<Message, 'id'>) {
  useMessages.setState(({ messages }) => ({
    messages: [...messages.filter(({ text }) => text !== message.text), { ...message, id: ++lastId }].slice(-MAX_SHOWN),
  }));
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
export const tell = (text: string, action?: Message['action']) => show({ text, action });
export const complain = (error: unknown) => show({ text: messageOf(error), failed: true });

/** Starts work that nobody awaits, and shows its failure. */
export function attempt(work: () => unknown): void {
  (async () => await work())().catch(complain);
}

export function Toasts() {
  const { messages } = useMessages();
  const dismiss = (id: number) => useMessages.setState({ messages: messages.filter((message) => message.id !== id) });
  return (
    <Toast.Provider label="Message">
      {messages.map(({ id, text, failed, action }) => (
        <Toast.Root
          key={id}
          className={`toast ${failed ? 'tone-bad' : 'tone-good'}`}
          duration={failed || action ? 15_000 : 5_000}
          onOpenChange={() => dismiss(id)}
        >
          {failed ? <CircleAlert className="toned" /> : <CircleCheck className="toned" />}
          <Toast.Description className="grow">{text}</Toast.Description>
          {action && (
            <Toast.Action className="button button-plain" altText={action.label} onClick={() => attempt(action.run)}>
              {action.label}
            </Toast.Action>
          )}
          <Toast.Close className="button button-quiet button-icon" aria-label="Dismiss">
            <X />
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport className="toasts" hotkey={['F6']} label="Messages ({hotkey})" />
    </Toast.Provider>
  );
}
