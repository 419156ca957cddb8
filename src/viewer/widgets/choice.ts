/** Makes a group of buttons one choice among their values. Returns a function that shows the choice. */
export function bindChoice<Value extends string>(
  group: HTMLElement,
  choose: (value: Value) => void,
): (chosen: Value) => void {
  const buttons = [...group.querySelectorAll('button')];
  for (const button of buttons) button.onclick = () => choose(button.value as Value);
  return (chosen) => {
    for (const button of buttons) button.ariaPressed = String(button.value === chosen);
  };
}
