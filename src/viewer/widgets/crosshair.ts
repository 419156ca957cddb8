interface CrosshairListeners {
  /** Something else may be under the crosshair. */
  move(): void;
  leave(): void;
  click(shift: boolean): void;
}

/**
 * Lets the middle of a view stand in for the pointer. Tab, an arrow key or Enter shows a crosshair
 * there until the pointer is used again. Enter clicks at the crosshair.
 * @returns A function to call when the view has moved.
 */
export function watchCrosshair(view: HTMLElement, listeners: CrosshairListeners): () => void {
  const setAiming = (isAiming: boolean): boolean => view.classList.toggle('aiming', isAiming);
  const follow = (): void => {
    if (view.classList.contains('aiming')) listeners.move();
  };

  view.addEventListener('keydown', ({ key, shiftKey }) => {
    if (key === 'Enter' || key.startsWith('Arrow')) setAiming(true);
    if (key === 'Enter') listeners.click(shiftKey);
  });
  // A key that brings the focus here is pressed elsewhere, and only released here.
  view.addEventListener('keyup', ({ key }) => {
    if (key === 'Tab' || key.startsWith('Arrow')) setAiming(true);
    follow();
  });
  view.addEventListener('pointermove', () => setAiming(false));
  view.addEventListener('pointerdown', () => setAiming(false));
  view.addEventListener('blur', () => {
    if (view.classList.contains('aiming')) listeners.leave();
    setAiming(false);
  });
  return follow;
}
