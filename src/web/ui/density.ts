/** The height of a row in the list and the tree. A finger needs more room than a mouse. */
export const ROW_HEIGHT = matchMedia('(pointer: coarse)').matches ? 42 : 28;
