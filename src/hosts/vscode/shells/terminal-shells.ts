import { service } from '../../../ports/token';

@service()
export class TerminalShells {}
