// The module of a Shell. The page keeps a copy for each one ever made, so it stays small.

export default {
  async render({ model, el, host }) {
    const { exports } = await host.getWidget(model.get("script"));
    return exports.show(await host.getModel(model.get("partner")), el, host);
  },
};
