package dev.arrowsmith.processor;

import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.QualifiedNameable;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** A type or package that waits for a later round, by its name, since elements do not outlive their round. */
record Deferred(@Nullable String module, String name, boolean isPackage) {
    static Deferred of(Element origin, Elements elements) {
        ModuleElement module = elements.getModuleOf(origin);
        return new Deferred(
                module == null || module.isUnnamed()
                        ? null
                        : module.getQualifiedName().toString(),
                ((QualifiedNameable) origin).getQualifiedName().toString(),
                origin.getKind() == ElementKind.PACKAGE);
    }

    Element find(Elements elements) {
        if (module == null) {
            return isPackage ? elements.getPackageElement(name) : elements.getTypeElement(name);
        }
        ModuleElement owner = elements.getModuleElement(module);
        return isPackage ? elements.getPackageElement(owner, name) : elements.getTypeElement(owner, name);
    }
}
