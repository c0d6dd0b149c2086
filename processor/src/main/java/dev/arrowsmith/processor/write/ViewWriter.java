package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.write.Helpers.Access;

/** Writes {@code View}. Its {@code Columns} are a class of their own so that a component may be named {@code length}. */
record ViewWriter(Codec codec, Access access) {
    ClassName name() {
        return codec.name().nestedClass("View");
    }

    private ClassName columnsName() {
        return codec.name().nestedClass("Columns");
    }

    TypeSpec view() {
        MethodSpec constructor = constructor()
                .addStatement(
                        "this.columns = new $T($L)",
                        columnsName(),
                        access.slots().isEmpty() ? "" : "view")
                .build();
        return TypeSpec.classBuilder(name())
                .addModifiers(PUBLIC, STATIC, FINAL)
                .addField(recordView(), "view", PRIVATE, FINAL)
                .addMethod(constructor)
                .addJavadoc("A record batch that is read in place. Closing it closes its columns.\n")
                .addSuperinterface(AutoCloseable.class)
                .addField(columnsName(), "columns", PRIVATE, FINAL)
                .addMethod(Syntax.documented("length", "{@return the number of rows}")
                        .returns(long.class)
                        .addStatement("return view.length()")
                        .build())
                .addMethod(Syntax.documented("row", "{@return a copy of one row}")
                        .returns(codec.record().type())
                        .addParameter(Syntax.parameter(TypeName.LONG, "index", "its number, from 0"))
                        .addStatement("return view.row(index)")
                        .build())
                .addMethod(Syntax.documented("columns", "{@return the columns, which this view owns}")
                        .returns(columnsName())
                        .addStatement("return columns")
                        .build())
                .addMethod(Syntax.override("close").addStatement("view.close()").build())
                .build();
    }

    TypeSpec columns(Helpers helpers) {
        return new ColumnsWriter(helpers).top(columnsName(), name(), access);
    }

    private TypeName recordView() {
        return Syntax.generic(Api.RECORD_VIEW, codec.record().type());
    }

    private MethodSpec.Builder constructor() {
        return MethodSpec.constructorBuilder()
                .addModifiers(PRIVATE)
                .addParameter(recordView(), "view")
                .addStatement("this.view = view");
    }
}
