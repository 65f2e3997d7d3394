import { token } from './token';

export type Languages = object;
export const Languages = token<Languages>('Languages');
