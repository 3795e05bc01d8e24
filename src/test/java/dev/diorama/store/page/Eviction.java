package dev.diorama.store.page;

import dev.diorama.geometry.mesh.MeshPage;
import dev.diorama.guard.paging.Page;
import dev.diorama.web.TestServer;

/** Does to a server in this process what a shortage of memory would. */
public final class Eviction {
    private Eviction() {}

    public static void ofAll(TestServer server) {
        PageTable table = server.bean("pageTable", PageTable.class);
        table.meshes.asMap().values().forEach(MeshPage::evict);
        table.images.asMap().values().forEach(Page::evict);
    }
}
