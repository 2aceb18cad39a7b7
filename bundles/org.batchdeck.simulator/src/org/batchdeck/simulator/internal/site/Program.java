package org.batchdeck.simulator.internal.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Amounts;

/**
 * A kind of work that users bring.
 *
 * @param perDay how often its users together would submit it to an empty cluster, at the busiest hour's pace
 * @param mostNodes a job takes a power of two up to this
 * @param minutes the median run time
 * @param mostJobs in one array or chain
 * @param groups whose members run it
 */
public record Program(
        DemoQueue queue,
        double perDay,
        int mostNodes,
        Amounts perNode,
        int minutes,
        Form form,
        int mostJobs,
        List<String> groups,
        List<String> names) {

    /** What one submission consists of. */
    public enum Form {
        SINGLE,
        /** A single job from a pipeline, which knows no night and no weekend. */
        ROBOT,
        ARRAY,
        /** Jobs that each depend on the one before. */
        CHAIN
    }

    // queue, a day, nodes, cores, GiB and GPUs a node, minutes, form, jobs, groups, names
    private static final String TABLE = """
            COMPUTE 620  2 64  240 0  300 SINGLE   1 chem,mat        vasp-relax,vasp-scf,cp2k-opt,qe-bands,orca-freq
            COMPUTE  50  4 64  180 0  420 CHAIN    5 chem,bio        gmx-prod,namd-equil,lammps-npt
            COMPUTE 240  8 64  240 0  330 SINGLE   1 eng,phys        foam-les,su2-wing,nek-channel,pic-plasma
            COMPUTE  70 32 64  220 0  280 SINGLE   1 astro,phys,clim nbody-box,mhd-disk,lattice-hmc,ocean-spinup
            COMPUTE  24  8 64  200 0  240 CHAIN    4 clim            wrf-hindcast,cesm-hist,icon-ensemble
            COMPUTE 220  4 64  120 0   40 SINGLE   1 eng,mat,clim    scaling-test,mesh-refine,phonon-disp,regrid
            LONG     16  4 64  240 0 2300 SINGLE   1 chem,mat,astro  aimd-long,dmft-loop,stellar-evol
            SHARED   30  1 16   60 0  360 ARRAY   80 bio             bwa-align,variant-call,blast-nr,star-map
            SHARED   12  1  4   12 0  620 ARRAY  120 phys,astro      mc-events,geant-sim,lightcurve-fit
            SHARED   14  1  8   32 0  560 ARRAY   60 neuro,econ      recon-all,fmri-prep,bootstrap,param-sweep
            SHARED  900  1 16   60 0  620 SINGLE   1 chem,eng,mat    g16-opt,dock-screen,fem-static,xtb-conformers
            SHARED  420  1  8   32 0  460 SINGLE   1 econ,neuro,ml   stan-mcmc,panel-model,spike-sort,jupyter
            SHARED   30  1 32  120 0  260 CHAIN    4 bio,clim        assemble,rnaseq-flow,downscale
            SHARED   70  1  4  124 0  420 SINGLE   1 bio,econ        kraken-classify,big-join,pangenome
            SHORT   400  1  4    8 0    4 SINGLE   1 chem,eng,ml,mat test,build,debug,interactive,postproc
            SHORT   200  1  2    8 0    9 SINGLE   1 bio,econ,phys   fastqc,plot,merge,check-input
            SHORT   480  1  4   12 0    3 ROBOT    1 astro           frame-ingest,calibrate,alert-filter
            SHORT   280  1  8   16 0    5 ROBOT    1 clim            obs-fetch,nowcast,tile-render
            BIGMEM  170  1 48  960 0  480 SINGLE   1 bio,chem,eng    metaspades,hifiasm,ccsd-t,modal-solve
            BIGMEM  110  1 24  480 0  240 SINGLE   1 econ,astro      census-link,halo-finder,cube-mosaic
            GPU     640  1  8  100 1  340 SINGLE   1 ml,neuro,bio    finetune,train-unet,eval,fold-predict,segment
            GPU      60  4 32  480 4  400 SINGLE   1 ml              pretrain,train-diffusion,train-vit
            GPU      16  1  8   60 1  130 ARRAY   32 ml,neuro        hparam-search,ablation,embed
            GPU      44  1  8   40 1  420 CHAIN    4 chem,phys       amber-md,openmm-fep,qcd-invert
            """;

    static List<Program> all() {
        List<Program> programs = new ArrayList<>();
        for (String line : TABLE.split("\n")) {
            StringTokenizer cells = new StringTokenizer(line);
            programs.add(new Program(
                    Words.choose("queue", cells.nextToken().toLowerCase(Locale.ROOT), DemoQueue.FIRST, DemoQueue::word),
                    number(cells),
                    number(cells),
                    new Amounts(number(cells), (long) number(cells) << 30, number(cells)),
                    number(cells),
                    Form.valueOf(cells.nextToken()),
                    number(cells),
                    List.of(cells.nextToken().split(",")),
                    List.of(cells.nextToken().split(","))));
        }
        return programs;
    }

    private static int number(StringTokenizer cells) {
        return Integer.parseInt(cells.nextToken());
    }
}
