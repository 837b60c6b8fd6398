"""Ordinary ipywidgets in a GM's notebook, which Voila's own front end draws.

That front end is large and speaks Jupyter's whole protocol, so only such pages load it, only their
kernels can be reached by id, and only the messages that widgets need get through.
"""

import json
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado.web import HTTPError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler
from voila.utils import get_page_config

from threefronts.book.site.server.handlers import BookHandler
from threefronts.book.site.server.kernels import Kernel

EXTENSIONS = ["@voila-dashboards/widgets-manager8", "@jupyter-widgets/jupyterlab-manager", "anywidget"]


def front_end(handler: BookHandler, kernel: Kernel, models: list[str]) -> str:
    """The HTML that starts Voila's front end on this kernel, with an output for each widget."""
    kernel.manager.has_stock_widgets = True
    config = get_page_config(handler.base_url, handler.settings, handler.log, handler.voila_configuration)
    config |= {"kernelId": kernel.id, "fullMathjaxUrl": "", "jupyterLabTheme": "light"}
    return str(handler.get_template("widgets.html.j2").render(page_config=config, models=models))


def is_widget_message(message: Any) -> bool:
    match message:
        case {"header": {"msg_type": "comm_open"}, "content": {"target_name": target}}:
            # The other target, jupyter.widget, would make any widget that the kernel has imported.
            return bool(target == "jupyter.widget.control")
        case {
            "header": {"msg_type": "comm_msg" | "comm_close" | "comm_info_request" | "kernel_info_request"}
        }:
            return True
    return False


def _check_reachable(handler: Any, kernel_id: str) -> None:
    kernels = handler.kernel_manager
    if kernel_id not in kernels.lent or not kernels.get_kernel(kernel_id).has_stock_widgets:
        raise HTTPError(404)


class KernelStatusHandler(KernelHandler):
    SUPPORTED_METHODS = ("GET",)

    async def get(self, kernel_id: str) -> None:
        _check_reachable(self, kernel_id)
        await super().get(kernel_id)  # type: ignore[misc]


class ChannelsHandler(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    async def get(self, kernel_id: str) -> None:
        _check_reachable(self, kernel_id)
        await super().get(kernel_id)

    def on_message(self, raw: str | bytes) -> None:
        # Read exactly as the connection will read it; the older protocol is not spoken here.
        if isinstance(raw, bytes) and self.selected_subprotocol:
            _channel, (header, _parent, _metadata, content, *_buffers) = deserialize_msg_from_ws_v1(raw)  # type: ignore[no-untyped-call]
            if is_widget_message({"header": json.loads(header), "content": json.loads(content)}):
                super().on_message(raw)
