export function stateOutOfRange(state: number | string, states: number): string {
  return `state ${state} is out of range: this rule has states 0 to ${states - 1}`;
}
