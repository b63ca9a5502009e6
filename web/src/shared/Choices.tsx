interface ChoicesProps<Key extends string> {
  of: Readonly<Record<Key, { text: { title: string; about: string } }>>;
  onChoose: (key: Key) => void;
}

/** Things to open, each a button with a line about it. */
export function Choices<Key extends string>({ of, onChoose }: ChoicesProps<Key>) {
  return (
    <div class="gallery">
      {(Object.keys(of) as Key[]).map((key) => (
        <button type="button" onClick={() => onChoose(key)}>
          <strong>{of[key].text.title}</strong> <span class="hint">{of[key].text.about}</span>
        </button>
      ))}
    </div>
  );
}
