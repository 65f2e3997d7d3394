import { token } from './token';

export type Shells = object;
export const Shells = token<Shells>('Shells');
