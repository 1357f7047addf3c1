package org.loadstone.ui.diagram.canvas;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.draw2d.SWTGraphics;
import org.eclipse.draw2d.geometry.Rectangle;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.widgets.FileDialog;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.ui.Background;
import org.loadstone.ui.Palette;

/** Exports a whole diagram as PNG. */
public final class Picture {
    /** A larger diagram is scaled down to about so many pixels. */
    private static final double MOST_PIXELS = 24e6;

    private static final double LONGEST_SIDE = 16_000;

    private Picture() {}

    static void ask(DiagramCanvas canvas, String name) {
        FileDialog dialog = new FileDialog(canvas.control().getShell(), SWT.SAVE);
        dialog.setText("Export as PNG");
        dialog.setFilterExtensions(new String[] {"*.png"});
        dialog.setFileName(name + ".png");
        dialog.setOverwrite(true);
        String file = dialog.open();
        if (file != null) {
            export(canvas, Path.of(file));
        }
    }

    /** Paints now, at twice the size for sharpness, and writes the file in a job. */
    public static void export(DiagramCanvas canvas, Path file) {
        Rectangle area = canvas.extent().expand(Arrangement.MARGIN, Arrangement.MARGIN);
        double scale = Math.min(
                Math.min(2, LONGEST_SIDE / Math.max(area.width, area.height)),
                Math.sqrt(MOST_PIXELS / area.width / area.height));
        Image image = new Image(canvas.control().getDisplay(), (int) Math.ceil(area.width * scale), (int)
                Math.ceil(area.height * scale));
        GC gc = new GC(image);
        gc.setBackground(Palette.PAPER.color());
        gc.fillRectangle(image.getBounds());
        SWTGraphics graphics = new SWTGraphics(gc);
        graphics.scale(scale);
        graphics.translate(-area.x, -area.y);
        canvas.printable().paint(graphics);
        graphics.dispose();
        gc.dispose();
        ImageLoader loader = new ImageLoader();
        loader.data = new ImageData[] {image.getImageData()};
        image.dispose();
        Background.run("Exporting the Diagram", monitor -> write(loader, file), written -> {});
    }

    private static Path write(ImageLoader loader, Path file) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        loader.save(bytes, SWT.IMAGE_PNG);
        try {
            return Files.write(file, bytes.toByteArray());
        } catch (IOException e) {
            throw new LoadstoneException("Cannot write " + file + ". Choose a folder that you may write to.\n" + e);
        }
    }
}
