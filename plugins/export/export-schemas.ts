import { path, z } from '../../src/sdk';
import { jobView } from './job-view';

export const selectionInput = {
  paths: z
    .array(path('', { mustExist: true, follow: false }))
    .min(1, 'Name at least one file or folder')
    .describe('Files and folders'),
  outputPath: path('Also save it here').optional(),
};

export const coverInput = {
  imageDataUrl: z.string().optional().describe('Cover as a data: URL'),
  coverPath: path('Cover file, PNG or JPEG', { mustExist: true }).optional(),
};

export const exportOutput = jobView.extend({
  contentBase64: z.string().optional().describe('The whole export, if it is at most 8 MiB'),
});
