package org.batchdeck.connector.send;

import jakarta.mail.Session;
import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;
import org.eclipse.angus.activation.MailcapRegistryProviderImpl;
import org.jspecify.annotations.Nullable;

/** Jakarta Mail finds its providers through the thread's class loader, which under OSGi must see two bundles. */
final class MailLoader extends ClassLoader {
    private final ClassLoader activation = MailcapRegistryProviderImpl.class.getClassLoader();

    MailLoader() {
        super(Session.class.getClassLoader());
    }

    void run(Runnable work) {
        Thread thread = Thread.currentThread();
        ClassLoader earlier = thread.getContextClassLoader();
        thread.setContextClassLoader(this);
        try {
            work.run();
        } finally {
            thread.setContextClassLoader(earlier);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return activation.loadClass(name);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        return activation.getResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return activation.getResources(name);
    }
}
