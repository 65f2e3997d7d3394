import { Application, Converter } from 'typedoc';

/** Builds the manual, the tool reference and the plugin API into `dist/docs`. Any warning is a failure. */
export default async function buildSite(): Promise<void> {
  const app = await Application.bootstrapWithPlugins();
  // typedoc names a page after its file unless it has front matter, which other Markdown viewers would show.
  app.converter.on(Converter.EVENT_CREATE_DOCUMENT, (_, document) => {
    const title = /^# (.+)/.exec(document.content[0]?.text ?? '')?.[1] ?? document.name;
    document.name = /^[a-z_]+$/.test(title) ? `Tools/${title}` : title;
  });
  const project = await app.convert();
  if (project) {
    app.validate(project);
    await app.generateOutputs(project);
  }
  if (!project || app.logger.hasErrors() || app.logger.hasWarnings())
    throw new Error('The docs site has the faults above.');
}
