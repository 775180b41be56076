// The module of a Shell. The page keeps a copy for each one ever made, so it stays small.

export default {
  async render({ model, el, host }) {
    // ipywidgets keeps every view for good, as a listener for messages. A shell gets none.
    (await model.widget_manager.get_model(model.get("own_id"))).off("msg:custom");
    const { exports } = await host.getWidget(model.get("script"));
    return exports.show(await host.getModel(model.get("partner")), el, host);
  },
};
