-- Collects by hand after each step, unless MENDED.
{-# LANGUAGE CPP #-}
import Control.Monad
import qualified Data.IntMap.Strict as IntMap
import System.Mem
import Work

main :: IO ()
main = do
  let table = IntMap.fromDistinctAscList [(i, hash i) | i <- [0 .. 300000]]
  forM_ [1 .. 30] $ \i -> do
    print (table IntMap.! i + work 100000 i)
#ifndef MENDED
    performGC
#endif
