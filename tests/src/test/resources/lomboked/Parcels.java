package lomboked;

import dev.arrowsmith.*;
import java.util.List;
import lombok.*;
import lombok.experimental.Accessors;

public final class Parcels {
    private Parcels() {}

    @Data
    public abstract static class Tracked {
        private long id;
    }

    @Value
    @ArrowRecord
    public static class Size {
        int width;
        int height;
    }

    @Data
    @EqualsAndHashCode(callSuper = true)
    @ArrowRecord
    public static class Parcel extends Tracked {
        private final String URL;
        private int xAxis;
        private boolean isFragile;
        private Size size;
        @ArrowColumn(name = "tags") private List<String> labels;
    }

    @Data
    @Accessors(fluent = true)
    @ArrowRecord
    public static class Driver {
        private String name;
        private boolean isNew;
    }

    @Data
    @Accessors(prefix = {"m", "_"})
    @ArrowRecord
    public static class Route {
        private final String mCode;
        private int _stops;
        private boolean mOpen;
        private String mFirstStop;
        private String mStop;
    }

    /** It has no Lombok of its own, and names the generated class before that exists. */
    @ArrowRecord
    public record Van(List<Parcel> parcels, Driver driver, Route route) {
        static final ArrowCodec<Van> CODEC = Parcels_VanArrow.CODEC;
    }

    /** Returns a van, and what comes back for it. */
    public static List<Van> roundTrip() {
        Parcel parcel = new Parcel("u");
        parcel.setId(1);
        parcel.setXAxis(2);
        parcel.setFragile(true);
        parcel.setSize(new Size(3, 4));
        parcel.setLabels(List.of("l"));
        Route route = new Route("r");
        route.setStops(5);
        route.setOpen(true);
        route.setFirstStop("first");
        route.setStop("next");
        Van van = new Van(List.of(parcel), new Driver().name("d").isNew(true), route);
        return List.of(van, Van.CODEC.importRows(Van.CODEC.export(List.of(van))).getFirst());
    }
}
