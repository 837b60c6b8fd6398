"""How one kernel's process is started: forked from the warmed parent, or in Jupyter's ordinary way."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from threefronts.book.site.execution import KERNEL_SPEC


class _ForkedProcess:
    """As much of `Popen` as Jupyter asks of a kernel's process."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._parent = self._process.ppid()

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            # One that has lost its parent is about to end itself.
            if self._process.ppid() == self._parent and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 1

    wait = poll

    def send_signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.send_signal(number)


class _ForkingProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        manager: Any = self.parent
        pid = await manager.parent.kernel_parent.fork(manager.connection_file)
        self.process = _ForkedProcess(pid)  # type: ignore[assignment]
        return self.connection_info


class BookKernel(ServerKernelManager):
    """A dead kernel stays dead: the page's widgets were in it, so the visitor resumes on a new one."""

    has_stock_widgets = False

    @property
    def kernel_spec(self) -> KernelSpec:
        return KERNEL_SPEC

    async def start_kernel(self, *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        self.autorestart = False
        kernels: Any = self.parent
        if kernels.kernel_parent:
            # Socket files in the server's private folder, rather than ports that any local user can try.
            self.transport, self.cache_ports = "ipc", False
            self.ip = str(Path(self.connection_file).with_name(kwargs["kernel_id"][:13]))
            self.provisioner = _ForkingProvisioner(kernel_spec=KERNEL_SPEC, parent=self)
        await super().start_kernel(*args, **kwargs)

    def emit(self, schema_id: str, data: Any) -> None:
        """Nothing listens to Jupyter's events here, and loading their schema would slow each start."""
